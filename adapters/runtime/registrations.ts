/** A value, with whoever registered it. */
export interface Registered<Owner, Value> {
  readonly owner: Owner;
  readonly value: Value;
}

/** A function that takes one registration back. */
export type Unregister = () => void;

interface LogEntry<Owner, Value> extends Registered<Owner, Value | null> {
  readonly name: string;
  readonly rank: number;
}

let lastRank = 0;

/** A place after all that has been registered so far. What is added under it later stays before what came between. */
export function nextRank(): number {
  return ++lastRank;
}

/**
 * What files have registered, by name. This is a log in which nothing is overwritten, so when a file fails or takes
 * something back, whatever it had replaced counts again.
 */
export class Registrations<Owner extends { readonly failed: boolean }, Value> {
  #log: LogEntry<Owner, Value>[] = [];

  /** A value of null hides what has been registered under the name so far, whoever registered it. */
  add(owner: Owner, name: string, value: Value | null, rank = nextRank()): Unregister {
    const entry = { owner, name, value, rank };
    this.#log.splice(this.#log.findLastIndex((other) => other.rank <= rank) + 1, 0, entry);
    return () => {
      this.#log = this.#log.filter((other) => other !== entry);
    };
  }

  /** Takes back all that one owner has registered under a name. */
  unregister(owner: Owner, name: string): void {
    this.#log = this.#log.filter((entry) => entry.owner !== owner || entry.name !== name);
  }

  /** Every value under a name, in the order in which they were added. */
  all(name: string): Registered<Owner, Value>[] {
    const entries = this.#log.filter((entry) => entry.name === name && !entry.owner.failed);
    return entries.flatMap(({ owner, value }) => value === null ? [] : { owner, value });
  }

  /** The latest value of each name. */
  current(): Map<string, Registered<Owner, Value>> {
    const latest = new Map<string, Registered<Owner, Value>>();
    for (const { owner, name, value } of this.#log) {
      if (owner.failed) continue;
      if (value === null) latest.delete(name);
      else latest.set(name, { owner, value });
    }
    return latest;
  }

  /** The latest value of one name. */
  get(name: string): Registered<Owner, Value> | undefined {
    return this.current().get(name);
  }
}
