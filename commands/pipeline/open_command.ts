import { extendChain } from "../../core/expand/call_chain.ts";
import type { Result } from "../../core/model/result.ts";
import type { Context } from "./context.ts";
import { type Callable, openEntry } from "./open_entry.ts";
import { resolveCommand, type Resolved } from "./resolve_command.ts";

/** Calls a command by name for users' code, as a part of that code's own call. */
async function callForMod(name: string, typed: string, context: Context): Promise<Result> {
  const inner = { ...context, chain: extendChain(context.chain, name, [typed]) };
  const resolved = await resolveCommand({ name, input: { typed, words: [] } }, inner);
  const call = await openCommand(resolved, inner);
  return await call({ input: resolved.input, piped: null, agent: context.agent, model: context.model });
}

async function openByKind(resolved: Resolved, context: Context): Promise<Callable> {
  switch (resolved.kind) {
    case "file": {
      const { entry, loaded } = resolved;
      if (!loaded) return await openEntry(entry, context);
      return await (await import("./plugins/code_command.ts")).openAddedSkill(entry, loaded, context);
    }
    case "built-in":
      return (await import("./built_in.ts")).openBuiltIn(resolved.name, context);
    case "code": {
      const { openCommandInCode } = await import("./plugins/code_command.ts");
      const callOther = (name: string, typed: string) => callForMod(name, typed, context);
      return await openCommandInCode(resolved.command, resolved.loaded, callOther, context);
    }
  }
}

/** Makes a command ready to call. A broken one fails here, before slash waits for piped input. */
export async function openCommand(resolved: Resolved, context: Context): Promise<Callable> {
  const call = await openByKind(resolved, context);
  const { maxTokens } = context;
  if (!maxTokens) return call;
  const { requireFewTokens } = await import("../../core/expand/tokens.ts");
  return async (request) => {
    const result = await call(request);
    requireFewTokens(result, maxTokens);
    return result;
  };
}
