// What slash puts in place of the parts of a host's API that need the host itself.

/** A stand-in has these as any function does, so that code can bind it or wrap it. */
const FUNCTION_METHODS = new Set<string | symbol>(["bind", "call", "apply"]);

/**
 * An object on which any property can be read, to any depth, and then called. The call goes to `onCall` with the names
 * that led to it. The members of `implemented` are returned as they are.
 *
 * @example
 * const client = stubApi((path) => path.join("."));
 * client.agents.list(); // "agents.list"
 */
export function stubApi(
  onCall: (path: readonly string[]) => unknown,
  implemented: object = {},
  path: readonly string[] = [],
): unknown {
  return new Proxy(() => {}, {
    apply: () => onCall(path),
    has: (_target, key) => key in implemented,
    get(_target, key) {
      if (Object.hasOwn(implemented, key)) return Reflect.get(implemented, key);
      if (FUNCTION_METHODS.has(key)) return Reflect.get(Function.prototype, key);
      if (key === Symbol.toPrimitive) return () => `[${path.join(".")}]`;
      // With a `then` it would pass for a promise, and awaiting it would never end.
      if (typeof key === "symbol" || key === "then" || key === "toJSON") return undefined;
      return stubApi(onCall, {}, [...path, key]);
    },
  });
}

/** The error for a call that only the real host could answer. */
export class NeedsHost extends Error {}

/** The rejection for a call that only the real host could answer. */
export function rejectWithoutHost(what: string, host: string): Promise<never> {
  return Promise.reject(new NeedsHost(`${what} needs a running ${host}, which slash is not`));
}
