// What slash lacks of Bun fails by name, so that no code goes on with another result than Bun's.

export function refuse(what: string): never {
  throw new Error(`${what} is not available in slash`);
}

/** Makes it an error to read one of these members of `target`, which messages call `owner`. */
export function refuseMembers<T extends object>(target: T, owner: string, names: readonly string[]): T {
  for (const name of names) Object.defineProperty(target, name, { get: () => refuse(`${owner}.${name}`) });
  return target;
}

/** Fails if one of these options is switched on. An option that Bun does not know is ignored here as it is there. */
export function refuseOptions(options: object, owner: string, names: readonly string[]): void {
  for (const name of names) {
    const value = Reflect.get(options, name) ?? false;
    if (value !== false) refuse(`the option "${name}" of ${owner}`);
  }
}
