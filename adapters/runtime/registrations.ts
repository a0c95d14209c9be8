/** A value, with whoever registered it. */
export interface Registered<Owner, Value> {
  readonly owner: Owner;
  readonly value: Value;
}

/** A function that takes one registration back. */
export type Unregister = () => void;

/** A value of null records that the name was removed. */
interface LogEntry<Owner, Value> extends Registered<Owner, Value | null> {
  readonly name: string;
}

/**
 * What files have registered, by name. It is a log in which nothing is overwritten, so when a file fails or takes
 * something back, whatever it had replaced counts again.
 */
export class Registrations<Owner extends { readonly failed: boolean }, Value> {
  #log: LogEntry<Owner, Value>[] = [];

  add(owner: Owner, name: string, value: Value): Unregister {
    return this.#append({ owner, name, value });
  }

  /** Hides what has been registered under a name so far, whoever registered it. */
  hide(owner: Owner, name: string): Unregister {
    return this.#append({ owner, name, value: null });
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

  #append(entry: LogEntry<Owner, Value>): Unregister {
    this.#log.push(entry);
    return () => {
      this.#log = this.#log.filter((other) => other !== entry);
    };
  }
}
