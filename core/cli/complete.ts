import { HOSTS, TARGETS } from "../hosts/mod.ts";
import { isVerb, type Verb } from "../model/verb_names.ts";
import { type OptionName, OPTIONS, type OptionSpec } from "./options.ts";
import { commonOptions, ownOptions, VERBS } from "./verbs.ts";

export interface Choice {
  readonly text: string;
  readonly description?: string | null;
}

/** What may stand at the cursor: fixed choices, and what must be looked up. */
export interface Wanted {
  readonly choices: readonly Choice[];
  readonly lookUp?: "commands" | "tools" | "fields" | "paths" | "folders";
  /** The part of the word that is not for completing: `@`, `/` or `--from=`. */
  readonly prefix: string;
  /** The options so far, and the words that are no options. */
  readonly options: Readonly<Record<string, string>>;
  readonly operands: readonly string[];
}

export const SHELLS = ["bash", "zsh", "fish"] as const;

const SPECS: Readonly<Record<string, OptionSpec>> = OPTIONS;
const asChoices = (texts: readonly string[]): Choice[] => texts.map((text) => ({ text }));
const verbs = (): Choice[] => Object.entries(VERBS).map(([text, { help }]) => ({ text, description: help }));

function optionNamed(word: string): OptionName | undefined {
  return (Object.keys(SPECS) as OptionName[]).find((name) => word === `--${name}` || word === `-${SPECS[name]!.short}`);
}

function forValue(option: OptionName): Pick<Wanted, "choices" | "lookUp"> {
  const { value } = SPECS[option]!;
  const choices = value === "HOST"
    ? HOSTS.map(({ id }) => id)
    : value === "TARGET"
    ? TARGETS.map(({ id }) => id)
    : value === "FORMAT"
    ? ["text", "json", "github"]
    : [];
  return { choices: asChoices(choices), lookUp: value === "DIR" ? "folders" : undefined };
}

function forOperand(verb: Verb | null, operands: readonly string[], word: string): Pick<Wanted, "choices" | "lookUp"> {
  const isFirst = operands.length === 0;
  if (!verb || verb === "run" || verb === "show") {
    if (!isFirst) return { choices: [], lookUp: word ? "paths" : undefined };
    if (word.startsWith(".")) return { choices: [], lookUp: "paths" };
    return { choices: verb || word.startsWith("/") ? [] : verbs(), lookUp: "commands" };
  }
  if (verb === "tool" && isFirst) return { choices: asChoices(["list", "call", "execute"]) };
  if (verb === "tool" && operands[0] === "call") {
    return { choices: [], lookUp: operands.length === 1 ? "tools" : "fields" };
  }
  const choices = !isFirst ? [] : verb === "help" ? verbs() : verb === "completions" ? asChoices(SHELLS) : [];
  return {
    choices,
    lookUp: verb === "check" ? "paths" : verb === "trust" ? "folders" : verb === "convert" ? "commands" : undefined,
  };
}

/** Reads the words after `slash`, of which the last is being typed. */
export function wantedAt(words: readonly string[]): Wanted {
  const word = words.at(-1) ?? "";
  const [options, operands]: [Record<string, string>, string[]] = [{}, []];
  let verb: Verb | null = null;
  const takesOptions = () => !operands.length || (verb !== null && verb !== "run");
  for (let at = 0; at < words.length - 1; at++) {
    const [head = "", inline] = words[at]!.split(/=(.*)/);
    const option = takesOptions() ? optionNamed(head) : undefined;
    if (option && SPECS[option]!.value && inline === undefined && ++at === words.length - 1) {
      return { ...forValue(option), prefix: "", options, operands };
    }
    if (option) options[option] = inline ?? words[at]!;
    else if (!verb && !operands.length && isVerb(words[at]!)) verb = words[at] as Verb;
    else operands.push(words[at]!);
  }
  const known = { options, operands };
  if (takesOptions() && word.startsWith("-")) {
    const [head = "", inline] = word.split(/=(.*)/);
    const option = optionNamed(head);
    if (option && inline !== undefined) return { ...forValue(option), prefix: `${head}=`, ...known };
    const names = [...verb ? ownOptions(verb) : [], ...commonOptions()];
    return {
      choices: names.map((name) => ({ text: `--${name}`, description: SPECS[name]!.help })),
      prefix: "",
      ...known,
    };
  }
  const wanted = forOperand(verb, operands, word);
  const mark = wanted.lookUp === "commands" ? "/" : "@";
  return { ...wanted, prefix: word.startsWith(mark) ? mark : "", ...known };
}
