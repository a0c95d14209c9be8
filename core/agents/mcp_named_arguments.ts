// Some MCP clients show a form with a field for each of a prompt's arguments. They are offered a command's signature.
import type { PromptArgument } from "@modelcontextprotocol/server";
import { usageError } from "../base/failure.ts";
import { type Parameter, parseHint, signatureOf, takesAllText } from "../model/signature.ts";
import { argumentsOf, type Input } from "../template/arguments.ts";
import { placeholdersOf, shellUsesOf, type Template } from "../template/template.ts";
import { isCommonArgument, LINE_ARGUMENT } from "./mcp_prompts.ts";

type Values = Readonly<Record<string, string>>;

/** What decides a command's arguments. A command that is written in code has no template. */
export interface CommandShape {
  readonly hint: string | null;
  readonly template: Template | null;
}

/** The name that a signature gives to a position that its author did not name. */
const UNNAMED_POSITION = /^arg\d+$/;
/** The end of a hint whose last word may be repeated, as in `<file>...` and `[files...]`. */
const REPEATED_LAST_WORD = /(\.\.\.|…)[\]>]?\s*$/;

/** Whether the author has named every position, in a hint that is a signature or in the template. */
function namesItsPositions(parameters: readonly Parameter[], hint: string | null): boolean {
  const positional = parameters.filter(({ named }) => !named);
  if (!positional.length) return true;
  if (hint && !parseHint(hint).isSignature) return false;
  return !positional.some(({ name }) => UNNAMED_POSITION.test(name));
}

/** The parameters that a client can fill by name. There are none unless each has a name that is its alone. */
function fieldsOf({ hint, template }: CommandShape): readonly Parameter[] {
  const parameters = template
    ? signatureOf(template, hint)
    : parseHint(hint ?? "").words.map((word) => ({ ...word, required: false }));
  const names = parameters.map(({ name }) => name);
  const areDistinct = new Set(names).size === names.length && !names.some(isCommonArgument);
  return areDistinct && namesItsPositions(parameters, hint) ? parameters : [];
}

/** The arguments of a command by name. Null if the command has no signature, and so takes one line. */
export function namedArguments(command: CommandShape): PromptArgument[] | null {
  const fields = fieldsOf(command);
  if (!fields.length) return null;
  const declared = fields.map(({ name, required, default: defaultText }) => (
    { name, required, ...defaultText && { description: `Default: ${defaultText}` } }
  ));
  const needsLine = fields.every(({ named }) => named) && command.template !== null && takesAllText(command.template);
  return needsLine
    ? [...declared, { name: LINE_ARGUMENT, description: "Any further text", required: false }]
    : declared;
}

function wordsOf(input: Input): string[] {
  return argumentsOf({ input, piped: null }).words.map(({ text }) => text);
}

/** Whether a template takes an argument by its position, in a placeholder or in the shell's own `${2:-main}`. */
function countsPositions({ template }: CommandShape): boolean {
  if (!template) return false;
  const hasPlaceholder = placeholdersOf(template.nodes).some(({ slot }) =>
    slot.kind === "position" || slot.kind === "slice"
  );
  const shellUses = shellUsesOf(template.nodes);
  return hasPlaceholder || shellUses.some(({ index }) => index !== null);
}

/** One word for each positional field, up to the last that was filled. A field that may be repeated gives several. */
function positionalWords(command: CommandShape, fields: readonly Parameter[], values: Map<string, string>): string[] {
  const words = fields.map(({ name }) => values.get(name) ?? "");
  if (words.length && (fields.at(-1)!.repeats || REPEATED_LAST_WORD.test(command.hint ?? ""))) {
    const repeated = words.pop()!;
    words.push(...wordsOf({ typed: repeated, words: [] }));
  }
  // An empty word keeps the later ones in their places, which matters only where the template counts them.
  if (!countsPositions(command)) return words.filter(Boolean);
  return words.slice(0, words.findLastIndex(Boolean) + 1);
}

/** Adds the values that a client sent by name to a command's input. An empty value is a field that was left blank. */
export function withNamedValues(input: Input, sent: Values, command: CommandShape): Input {
  const fields = fieldsOf(command);
  const values = new Map(Object.entries(sent).filter(([name]) => !isCommonArgument(name)));
  const unknown = [...values.keys()].find((name) => !fields.some((field) => field.name === name));
  if (unknown !== undefined) {
    const names = (namedArguments(command) ?? [{ name: LINE_ARGUMENT }]).map(({ name }) => `"${name}"`);
    throw usageError(`this prompt has no argument "${unknown}"; it takes ${names.join(", ")}`);
  }
  if (![...values.values()].some(Boolean)) return input;

  const missing = fields.find(({ name, required }) => required && !values.get(name));
  if (missing) throw usageError(`no value for the argument "${missing.name}"`);
  const positional = positionalWords(command, fields.filter(({ named }) => !named), values);
  const filled = fields.filter(({ name, named }) => named && values.get(name));
  const assignments = filled.map(({ name }) => `${name}=${values.get(name)}`);
  // A typed line comes before the words, so it stays as it was typed only where it takes no field's position.
  if (!positional.length) return { typed: input.typed, words: [...input.words, ...assignments] };
  return { typed: "", words: [...positional, ...wordsOf(input), ...assignments] };
}
