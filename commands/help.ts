import { answer } from "../adapters/answer.ts";
import { columns, print } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { didYouMean } from "../core/base/nearest.ts";
import { shellQuote } from "../core/base/text.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { programPage, verbPage } from "../core/cli/print/help.ts";
import { describeRule } from "../core/cli/print/check/rule.ts";
import { VERBS } from "../core/cli/parse/verbs.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { isVerb } from "../core/model/verb_names.ts";
import type { Context } from "./pipeline/context.ts";

const WIDEST_PAGE = 100;

function pageWidth(): number {
  return Math.min(columns(), WIDEST_PAGE);
}

/** The page of a lint rule. The rules are loaded only for a topic that is no verb. */
async function rulePage(topic: string, context: Context): Promise<string> {
  const { allRules } = await import("../core/check/all_rules.ts");
  const rules = await answer(allRules(HOSTS), context);
  const rule = rules.find(({ id }) => id === topic);
  if (rule) return describeRule(rule, pageWidth());
  const hint = didYouMean(topic, [...Object.keys(VERBS), ...rules.map(({ id }) => id)]) ||
    `; for a command, \`slash show ${shellQuote(topic)}\` explains it`;
  throw usageError(`"${topic}" is no verb or lint rule${hint}`);
}

async function printToolPage(name: string, asJson: boolean, context: Context): Promise<void> {
  const { openTool } = await import("./pipeline/plugins/tools.ts");
  const { printTool } = await import("./pipeline/plugins/print_tool.ts");
  printTool(await openTool(name, context), asJson, context);
}

/** Prints the page of a verb, a lint rule or a tool, or else the page of the whole program. */
export async function help({ verb, operands, options }: Call, context: Context): Promise<void> {
  const toolName = verb === "tool" && operands[0] === "call" ? operands[1] : undefined;
  if (toolName) return await printToolPage(toolName, Boolean(options.json), context);
  const topic = verb === "help" ? operands[0] : verb;
  if (!topic) print(programPage(pageWidth()));
  else print(isVerb(topic) ? verbPage(topic, pageWidth()) : await rulePage(topic, context));
}
