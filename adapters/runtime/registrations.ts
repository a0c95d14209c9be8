/** A value, with whoever registered it. */
export interface Registered<Owner, Value> {
  readonly owner: Owner;
  readonly value: Value;
}

/** A function that takes one registration back. */
export type Unregister = () => void;

interface LogEntry<Owner, Value> extends Registered<Owner, Value | null> {
  readonly name: string;
}

/**
 * What files have registered, by name. This is a log in which nothing is overwritten, so when a file fails or takes
 * something back, whatever it had replaced counts again.
 */
export class Registrations<Owner extends { readonly failed: boolean }, Value> {
  #log: LogEntry<Owner, Value>[] = [];

  /** A value of null hides what has been registered under the name so far, whoever registered it. */
  add(owner: Owner, name: string, value: Value | null): Unregister {
    const entry = { owner, name, value };
    this.#log.push(entry);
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
