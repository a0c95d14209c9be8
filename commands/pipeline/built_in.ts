import { Failure } from "../../core/base/failure.ts";
import { paragraphs } from "../../core/base/text.ts";
import { identityOfBuiltIn, INIT_PROMPT, needsConversation } from "../../core/catalog/built_ins.ts";
import { isCallable } from "../../core/catalog/rows.ts";
import { plainRows } from "../../core/cli/print/rows.ts";
import type { ExpandRequest } from "../../core/expand/plan.ts";
import type { Outcome } from "../../core/model/result.ts";
import { routingByOverrides } from "../../core/model/routing.ts";
import { argumentsOf, lineOf } from "../../core/template/arguments.ts";
import type { Context } from "./context.ts";
import type { Callable } from "./open_entry.ts";
import { listCommands } from "./list_commands.ts";

async function help(context: Context): Promise<Outcome> {
  const rows = (await listCommands(context)).filter(isCallable);
  // Without their status, the built-ins are listed like any other command.
  const output = plainRows(rows.map((row) => ({ ...row, status: undefined })));
  return { type: "output", output, success: true };
}

function init(request: ExpandRequest): Outcome {
  const { words, appended } = argumentsOf(request);
  return { type: "prompt", prompt: paragraphs(INIT_PROMPT, lineOf(words), appended).trim() };
}

export function openBuiltIn(name: string, context: Context): Callable {
  if (needsConversation(name)) throw new Failure(`/${name} acts on an agent's conversation, and this call has none`);
  return async (request) => {
    const outcome = name === "help" ? await help(context) : init(request);
    return { ...identityOfBuiltIn(name), ...outcome, ...routingByOverrides(context) };
  };
}
