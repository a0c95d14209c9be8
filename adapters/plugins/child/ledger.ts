import type { Owner } from "./registry.ts";

export interface Registered<T> {
  readonly owner: Owner;
  readonly value: T;
}

/**
 * What files have registered, by name. Nothing is overwritten, so when a file fails or takes something back, whatever it
 * had displaced is there again.
 */
export class Ledger<T> {
  #entries: { owner: Owner; name: string; value: T | null }[] = [];

  /** A null value removes the name. Returns a function that takes the entry back. */
  add(owner: Owner, name: string, value: T | null): () => void {
    const entry = { owner, name, value };
    this.#entries.push(entry);
    return () => void (this.#entries = this.#entries.filter((each) => each !== entry));
  }

  withdraw(owner: Owner, name: string): void {
    this.#entries = this.#entries.filter((entry) => entry.owner !== owner || entry.name !== name);
  }

  /** Every value under a name, in the order added. */
  all(name: string): Registered<T>[] {
    return this.#entries.flatMap(({ owner, value, ...entry }) =>
      entry.name === name && value && !owner.failed ? [{ owner, value }] : []
    );
  }

  /** The latest value of each name. */
  current(): Map<string, Registered<T>> {
    const latest = new Map<string, Registered<T>>();
    for (const { owner, name, value } of this.#entries.filter(({ owner }) => !owner.failed)) {
      if (value === null) latest.delete(name);
      else latest.set(name, { owner, value });
    }
    return latest;
  }
}
