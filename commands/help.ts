import { Command, Help } from "commander";
import { answer } from "../adapters/answer.ts";
import { columns, print } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { didYouMean } from "../core/base/nearest.ts";
import { shellQuote } from "../core/base/text.ts";
import { type OptionName, OPTIONS } from "../core/cli/parse/options.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { describeRule } from "../core/cli/print/rule.ts";
import { COMMON_OPTIONS, VERBS } from "../core/cli/parse/verbs.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { TARGETS } from "../core/hosts/targets.ts";
import { isVerb } from "../core/model/verb_names.ts";
import type { Context } from "./pipeline/context.ts";

const ABOUT = "Runs the slash commands that you wrote for your coding agents, and prints the prompt.";
const EXAMPLES = `Examples:
  slash list                      what can be run from here
  slash review auth               expand /review with one argument
  git diff | slash review | llm   add piped input, and send the prompt on

Hosts: ${HOSTS.map(({ id }) => id).join(", ")}.
Targets: ${TARGETS.map(({ id }) => id).join(", ")}, or any command line.
Exit status: 0 done, 1 failed, 2 wrong call, 3 needs trust.`;

const WIDEST_PAGE = 100;

function pageWidth(): number {
  return Math.min(columns(), WIDEST_PAGE);
}

function addOptions(command: Command, names: readonly OptionName[]): void {
  for (const name of names) {
    const spec = OPTIONS[name];
    const short = spec.short ? `-${spec.short}, ` : "";
    const value = spec.value ? ` <${spec.value}>` : "";
    command.option(`${short}--${name}${value}`, spec.help);
  }
}

/** Describes slash to commander, which only lays the help out. The command line is parsed by `parseCall`. */
function describeProgram(): Command {
  const program = new Command("slash")
    .usage("[OPTIONS] NAME [ARG...]\n       slash [OPTIONS] VERB ...")
    .description(ABOUT)
    .helpOption(false)
    .helpCommand(false)
    .commandsGroup("Verbs:")
    .configureHelp({
      helpWidth: pageWidth(),
      showGlobalOptions: true,
      subcommandTerm: (command) => command.name(),
    });
  addOptions(program, COMMON_OPTIONS);
  for (const [verb, spec] of Object.entries(VERBS)) {
    const command = program.command(verb).usage(`[OPTIONS] ${spec.operands}`.trim()).description(spec.help);
    addOptions(command, spec.options ?? []);
  }
  return program;
}

/** The page of a lint rule. The rules are loaded only for a topic that is no verb. */
async function rulePage(topic: string, context: Context): Promise<string> {
  const { allRules } = await import("../core/check/all_rules.ts");
  const rules = await answer(allRules(HOSTS), context);
  const rule = rules.find(({ id }) => id === topic);
  if (rule) return describeRule(rule, (paragraph) => new Help().boxWrap(paragraph, pageWidth()));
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
  if (topic && !isVerb(topic)) return print(await rulePage(topic, context));
  const program = describeProgram();
  const page = program.commands.find((command) => command.name() === topic);
  print(page ? page.helpInformation().trimEnd() : `${program.helpInformation()}\n${EXAMPLES}`);
}
