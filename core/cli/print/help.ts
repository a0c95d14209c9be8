// The pages of `slash help` and `slash help VERB`.
import { paragraphs } from "../../base/text.ts";
import { HOSTS } from "../../hosts/mod.ts";
import { TARGETS } from "../../hosts/targets.ts";
import type { Verb } from "../../model/verb_names.ts";
import { type OptionName, OPTIONS } from "../parse/options.ts";
import { type OfferedOption, offeredOptions, VERBS } from "../parse/verbs.ts";
import { wrap } from "./wrap.ts";

/** A term and what it means. */
type Definition = readonly [term: string, meaning: string];

const ABOUT = "Runs the slash commands that you wrote for your coding agents, and prints the prompt.";
const GENERAL_EXAMPLES: readonly Definition[] = [
  ["slash list", "what can be run from here"],
  ["slash review auth", "expand /review with one argument"],
  ["git diff | slash review | llm", "add piped input, and send the prompt on"],
  ["slash help convert", "the options of one verb"],
];
const EXAMPLES: Readonly<Record<Verb, readonly Definition[]>> = {
  list: [
    ["slash list test", "those with this word in their name or description"],
    ["slash list ./plugin", "those in a folder, installed or not"],
  ],
  run: [
    ["slash run check src", "expand /check, whose name is a verb too"],
    ["slash run ./draft.md", "expand a file, wherever it lies"],
  ],
  show: [["slash show review", "where /review comes from, and what it would run and read"]],
  check: [
    ["slash check", "this project's commands, and your own"],
    ["slash check --fix", "mend what can be mended"],
  ],
  new: [
    ["slash new review", "write /review in this project"],
    ["slash new --user review", "write it for all your projects"],
  ],
  convert: [
    ["slash convert --into HOST", "copy this project's commands for an agent"],
    ["slash convert --into HOST PLUGIN", "copy all that a plugin has"],
    ["slash convert", "refresh the copies that are there"],
    ["slash convert --check", "in CI, fail if a copy has fallen behind"],
  ],
  tool: [
    ["slash tool call NAME --help", "what a tool does, and its fields"],
    ["slash tool call NAME text=hi", "run it with one field"],
  ],
  mcp: [["slash mcp", "the command to give an agent, in its settings for MCP servers"]],
  chat: [["slash chat", "start a conversation, in which /help lists the commands"]],
  trust: [["slash trust", "trust the project that you are in"]],
  completions: [
    ['eval "$(slash completions bash)"', "a line for ~/.bashrc"],
    ["slash completions fish | source", "a line for config.fish"],
  ],
  help: [["slash help position-gap", "what a rule of check finds, and why"]],
};

function section(heading: string, definitions: readonly Definition[], columns: number): string {
  if (!definitions.length) return "";
  const width = Math.max(...definitions.map(([term]) => term.length));
  const lines = definitions.flatMap(([term, meaning]) => wrap(meaning, `  ${term.padEnd(width)}  `, columns));
  return [`${heading}:`, ...lines].join("\n");
}

function spellingOf(name: OptionName): string {
  const { short, value } = OPTIONS[name];
  return `${short ? `-${short}, ` : ""}--${name}${value ? ` <${value}>` : ""}`;
}

function optionSection(options: readonly OfferedOption[], columns: number): string {
  return section("Options", options.map(({ name, help }) => [spellingOf(name), help]), columns);
}

/** Says what may stand for HOST and for TARGET, if any of these options takes one. */
function valueLines(options: readonly OfferedOption[], columns: number): string[] {
  const takes = (value: string) => options.some(({ name }) => OPTIONS[name].value === value);
  const idsOf = (all: readonly { id: string }[]) => all.map(({ id }) => id).join(", ");
  return [
    ...takes("HOST") ? wrap(`A HOST is a coding agent: ${idsOf(HOSTS)}.`, "", columns) : [],
    ...takes("TARGET") ? wrap(`A TARGET is ${idsOf(TARGETS)}, or any command line.`, "", columns) : [],
  ];
}

export function programPage(columns: number): string {
  const options = offeredOptions(null);
  return paragraphs(
    "Usage: slash [OPTIONS] NAME [ARG...]\n       slash [OPTIONS] VERB ...",
    wrap(ABOUT, "", columns).join("\n"),
    optionSection(options, columns),
    section("Verbs", Object.entries(VERBS).map(([verb, { help }]) => [verb, help]), columns),
    section("Examples", GENERAL_EXAMPLES, columns),
    [...valueLines(options, columns), "Exit status: 0 done, 1 failed, 2 wrong call, 3 needs trust."].join("\n"),
  );
}

export function verbPage(verb: Verb, columns: number): string {
  const { operands, help } = VERBS[verb];
  const options = offeredOptions(verb);
  return paragraphs(
    ["Usage: slash", verb, options.length && "[OPTIONS]", operands].filter(Boolean).join(" "),
    wrap(`${help[0]!.toUpperCase()}${help.slice(1)}.`, "", columns).join("\n"),
    optionSection(options, columns),
    section("Examples", EXAMPLES[verb], columns),
    valueLines(options, columns).join("\n"),
  );
}
