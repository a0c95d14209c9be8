import { Command, Option } from "commander";
import { columns, print } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { didYouMean } from "../core/base/nearest.ts";
import { shellQuote } from "../core/base/text.ts";
import { type OptionName, OPTIONS, type OptionSpec } from "../core/cli/options.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { commonOptions, ownOptions, VERBS } from "../core/cli/verbs.ts";
import { HOSTS, TARGETS } from "../core/hosts/mod.ts";
import { isVerb, type Verb } from "../core/model/verb_names.ts";

const ABOUT = "Runs the slash commands that you wrote for your coding agents, and prints the prompt.";
const EXAMPLES = `Examples:
  slash list                      what can be run from here
  slash review auth               expand /review with one argument
  git diff | slash review | llm   add piped input, and send the prompt on

Hosts: ${HOSTS.map(({ id }) => id).join(", ")}.
Targets: ${TARGETS.map(({ id }) => id).join(", ")}, or any command line.
Exit status: 0 done, 1 failed, 2 wrong call, 3 needs trust.`;

function withOptions(command: Command, names: readonly OptionName[]): Command {
  for (const name of names) {
    const { short, value, help }: OptionSpec = OPTIONS[name];
    command.addOption(new Option(`${short ? `-${short}, ` : ""}--${name}${value ? ` <${value}>` : ""}`, help));
  }
  return command;
}

export function help({ verb, operands }: Call): void {
  const topic = verb === "help" ? operands[0] : verb;
  if (topic && !isVerb(topic)) {
    const hint = didYouMean(topic, Object.keys(VERBS)) ||
      `; for a command, \`slash show ${shellQuote(topic)}\` explains it`;
    throw usageError(`"${topic}" is no verb${hint}`);
  }
  const program = new Command("slash").usage("[OPTIONS] NAME [ARG...]\n       slash [OPTIONS] VERB ...").description(
    ABOUT,
  )
    .helpOption(false).helpCommand(false).commandsGroup("Verbs:").configureHelp({
      helpWidth: Math.min(columns(), 100),
      showGlobalOptions: true,
      subcommandTerm: (command) => command.name(),
    });
  withOptions(program, commonOptions());
  for (const [name, { operands, help }] of Object.entries(VERBS)) {
    withOptions(
      program.command(name).usage(`[OPTIONS] ${operands}`.trim()).description(help),
      ownOptions(name as Verb),
    );
  }
  const page = program.commands.find((command) => command.name() === topic);
  print(page ? page.helpInformation().trimEnd() : `${program.helpInformation()}\n${EXAMPLES}`);
}
