import type { Entry } from "../core/catalog/entry.ts";
import { find, type Lookup } from "../core/catalog/find.ts";
import type { CodeCommand } from "../core/code/protocol.ts";
import { asFailure, EXIT } from "../core/failure.ts";
import type { Request } from "../core/plan/plan.ts";
import type { Result } from "../core/result.ts";
import type { Input } from "../core/template/arguments.ts";
import { answer } from "./answer.ts";
import { type Context, warn } from "./context.ts";
import { expand } from "./expand.ts";

/** A command that was found and can be called. */
export interface Callable {
  (request: Request): Promise<Result>;
  /** Set where it is written in code. */
  readonly code?: CodeCommand;
}

export async function openEntry(entry: Entry, context: Context): Promise<Callable> {
  const command = await answer(entry.definition.open(), context);
  return (request) => expand(entry, command, request, context);
}

/** Looks for the file that defines a name, and warns of what might have but cannot be read. */
export async function lookUp(name: string, context: Context): Promise<Lookup> {
  const lookup = await answer(find(name, context.hosts, context.world), context);
  for (const { failure } of lookup.unreadable) warn(context, `${failure.message}; it may define /${name}`);
  return lookup;
}

/** Finds what answers to a name: a file, else a built-in, else code. */
export async function resolve(name: string, context: Context, beforeCode?: () => Promise<void>): Promise<Callable> {
  const lookup = await lookUp(name, context);
  if (lookup.entry) return await openEntry(lookup.entry, context);
  await beforeCode?.();
  return await (await import("./resolve_other.ts")).resolveOther(name, lookup, context);
}

export interface Resolved {
  readonly callable: Callable;
  readonly input: Input;
}

/** The same for a typed line, where a name that has spaces in it has lost its later words to the arguments. */
export async function resolveCall(name: string, input: Input, context: Context): Promise<Resolved> {
  try {
    return { callable: await resolve(name, context), input };
  } catch (error) {
    if (asFailure(error).status === EXIT.failed || !input.typed) throw error;
    const { longestName, readCatalog } = await import("../core/catalog/catalog.ts");
    const line = name + input.typed;
    const entry = longestName(await answer(readCatalog(context.hosts, context.world), context), line);
    if (!entry) throw error;
    return {
      callable: await openEntry(entry, context),
      input: { ...input, typed: line.slice(entry.definition.name.length) },
    };
  }
}
