import { permit } from "../core/ask.ts";
import { BUILT_INS, INIT_PROMPT, needsConversation } from "../core/built_ins.ts";
import { readCatalog } from "../core/catalog/catalog.ts";
import type { Lookup } from "../core/catalog/find.ts";
import { plainRows } from "../core/catalog/print_rows.ts";
import { isCallable, rowsOf } from "../core/catalog/rows.ts";
import { VERBS } from "../core/cli/verbs.ts";
import type { CodeCommand } from "../core/code/protocol.ts";
import { EXIT, Failure, likelyTypo, wrongCall } from "../core/failure.ts";
import { didYouMean } from "../core/nearest.ts";
import type { Request } from "../core/plan/plan.ts";
import type { Outcome } from "../core/result.ts";
import { argumentsOf, lineOf } from "../core/template/arguments.ts";
import { oneLine, paragraphs } from "../core/text.ts";
import { answer } from "./answer.ts";
import { describeFailed, findCodeCommand, openCodeCommand, permitCode } from "./code/commands.ts";
import type { Context } from "./context.ts";
import { listCommands } from "./listing.ts";
import { type Callable, resolve } from "./resolve.ts";

function builtIn(name: string, context: Context): Callable {
  if (needsConversation(name)) {
    throw new Failure(`/${name} acts on an agent's conversation, and this call has none`);
  }
  const outcomeOf = async (request: Request): Promise<Outcome> => {
    if (name === "help") {
      const rows = (await listCommands(context)).filter(isCallable);
      return { type: "output", output: plainRows(rows.map((row) => ({ ...row, status: undefined }))), success: true };
    }
    const { words, appended } = argumentsOf(request);
    return { type: "prompt", prompt: paragraphs(INIT_PROMPT, lineOf(words), appended).trim() };
  };
  const identity = { name, host: null, scope: "builtin", source: null, description: BUILT_INS.get(name)! } as const;
  const routing = { agent: context.agent ?? null, model: context.model ?? null, subtask: false };
  return async (request) => ({ ...identity, ...await outcomeOf(request), ...routing });
}

/** The names near one that nothing answers to, as the end of a message. Empty if there are none. */
async function suggestionFor(name: string, coded: readonly CodeCommand[], context: Context): Promise<string> {
  const rows = rowsOf(await answer(readCatalog(context.hosts, context.world), context), coded);
  return didYouMean(name, [...rows.map((row) => row.name), ...Object.keys(VERBS)]);
}

/** Resolves a name that no command file answers to. */
export async function resolveOther(name: string, lookup: Lookup, context: Context): Promise<Callable> {
  if (BUILT_INS.has(name)) return builtIn(name, context);
  const search = await findCodeCommand(name, context);
  if (search.found) return await openCodeCommand(search.found, search.loaded, context);

  const unknown = `unknown command "${oneLine(name, 80)}"`;
  const suggestion = await suggestionFor(name, search.loaded?.commands ?? [], context);
  const blocked = lookup.unreadable.find(({ failure }) => failure.status === EXIT.needsTrust);
  if (!search.withheld.length && !blocked) {
    throw wrongCall(`${unknown}${suggestion || "; `slash list` shows them all"}${describeFailed(search.failed)}`);
  }
  if (suggestion) throw likelyTypo(unknown + suggestion);
  if (search.withheld.length) await permitCode(search.withheld, context);
  else await answer(permit(blocked!.ground.owner, [`follow its links, to look for /${name}`]), context);
  return await resolve(name, context);
}
