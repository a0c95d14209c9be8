import { isRecord } from "../../../core/base/is_record.ts";

/** An object as users' code gave it, not yet checked. */
export type Written = Record<string, unknown>;

/** A string as it is, anything else as JSON. */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
}

/** The text of a string or of `{type: "text", text}` parts; null for anything else. */
export function textOfContent(content: unknown): string | null {
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) return null;
  return content.filter(isRecord).filter(({ type }) => type === "text").map(({ text }) => text).join("\n");
}

export function requireFunction(value: unknown, what: string): (...values: unknown[]) => unknown {
  if (typeof value !== "function") throw new Error(`${what} must be a function`);
  return value as (...values: unknown[]) => unknown;
}

/**
 * An interface of any shape, for what needs a live host. Reading is safe at any depth, and a call goes to `onCall` with
 * its path. The members of `real` stand in their places.
 */
export function anyInterface(
  onCall: (path: readonly string[]) => unknown,
  real: object = {},
  path: readonly string[] = [],
): unknown {
  return new Proxy(() => {}, {
    apply: () => onCall(path),
    has: (_, key) => key in real,
    get(_, key) {
      if (Object.hasOwn(real, key)) return Reflect.get(real, key);
      if (key === Symbol.toPrimitive) return () => `[${path.join(".")}]`;
      // With a `then`, awaiting it would never end.
      return typeof key === "symbol" || key === "then" || key === "toJSON"
        ? undefined
        : anyInterface(onCall, {}, [...path, key]);
    },
  });
}

/** The error for a tool that needs approval where no one can give it. `who` says what wants that approval. */
export function cannotAsk(who: string): Error {
  return new Error(
    `${who} asks for the user's approval, and slash cannot ask anyone over MCP`,
  );
}

export function needsHost(what: string, host: string): Promise<never> {
  return Promise.reject(new Error(`${what} needs a running ${host}, which slash is not`));
}
