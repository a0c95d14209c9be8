import { HOSTS, TARGETS } from "../../hosts/mod.ts";
import { isVerb, type Verb } from "../../model/verb_names.ts";
import { type OptionName, OPTIONS, type OptionSpec } from "../parse/options.ts";
import { FINDING_FORMATS } from "../print/findings.ts";
import { commonOptions, ownOptions, VERBS } from "../parse/verbs.ts";

/** A word that Tab may complete to. */
export interface Choice {
  readonly text: string;
  readonly description?: string | null;
}

/** What may stand at the cursor. */
interface Candidates {
  /** The choices that are the same in every project. */
  readonly choices: readonly Choice[];
  /** The kind of further choices, which the caller has to look up. `fields` are those of a tool's input. */
  readonly lookUp?: "commands" | "tools" | "fields" | "rules" | "paths" | "folders";
}

/** What may stand at the cursor, and what has been typed before it. */
export interface Completion extends Candidates {
  /** The start of the word that stays as it is: `@`, `/` or `--from=`. */
  readonly prefix: string;
  readonly options: Readonly<Record<string, string>>;
  readonly operands: readonly string[];
}

/** What the finished words of a line say. Unlike `parseCall`, reading them refuses nothing. */
interface PartialCall {
  verb: Verb | null;
  readonly options: Record<string, string>;
  readonly operands: string[];
  /** The last word, if it is an option that still needs its value. */
  awaitingValue: OptionName | null;
}

export const SHELLS = ["bash", "zsh", "fish"] as const;

const SPECS: Readonly<Record<OptionName, OptionSpec>> = OPTIONS;
const NOTHING: Candidates = { choices: [] };

function oneOf(texts: readonly string[]): Candidates {
  return { choices: texts.map((text) => ({ text })) };
}

function toLookUp(lookUp: Candidates["lookUp"]): Candidates {
  return { choices: [], lookUp };
}

function verbChoices(): Choice[] {
  return Object.entries(VERBS).map(([text, { help }]) => ({ text, description: help }));
}

/** Reads `--from`, `--from=HOST` or `-C`. Null if the word is no known option. */
function readOption(word: string): { name: OptionName; flag: string; value?: string } | null {
  const [flag = "", value] = word.split(/=(.*)/);
  const names = Object.keys(SPECS) as OptionName[];
  const name = names.find((name) => flag === `--${name}` || flag === `-${SPECS[name].short}`);
  return name ? { name, flag, value } : null;
}

/** Everything after a command's name belongs to the command, but a verb's options may stand anywhere. */
function takesOptions({ verb, operands }: PartialCall): boolean {
  return operands.length === 0 || (verb !== null && verb !== "run");
}

function readPartialCall(words: readonly string[]): PartialCall {
  const call: PartialCall = { verb: null, options: {}, operands: [], awaitingValue: null };
  for (const word of words) {
    const option = takesOptions(call) ? readOption(word) : null;
    if (call.awaitingValue) {
      call.options[call.awaitingValue] = word;
      call.awaitingValue = null;
    } else if (option && SPECS[option.name].value && option.value === undefined) {
      call.awaitingValue = option.name;
    } else if (option) {
      call.options[option.name] = option.value ?? word;
    } else if (!call.verb && !call.operands.length && isVerb(word)) {
      call.verb = word;
    } else {
      call.operands.push(word);
    }
  }
  return call;
}

function forOptionName(verb: Verb | null): Candidates {
  const names = [...verb ? ownOptions(verb) : [], ...commonOptions()];
  return { choices: names.map((name) => ({ text: `--${name}`, description: SPECS[name].help })) };
}

function forOptionValue(option: OptionName): Candidates {
  switch (SPECS[option].value) {
    case "HOST":
      return oneOf(HOSTS.map(({ id }) => id));
    case "TARGET":
      return oneOf(TARGETS.map(({ id }) => id));
    case "FORMAT":
      return oneOf(FINDING_FORMATS);
    case "DIR":
      return toLookUp("folders");
    default:
      return NOTHING;
  }
}

/** For a command's name or one of its arguments. The first word of a line may be a verb too. */
function forCommand({ verb, operands }: PartialCall, word: string): Candidates {
  if (operands.length) return word ? toLookUp("paths") : NOTHING;
  if (word.startsWith(".")) return toLookUp("paths");
  const mayBeVerb = !verb && !word.startsWith("/");
  return { choices: mayBeVerb ? verbChoices() : [], lookUp: "commands" };
}

function forTool(operands: readonly string[]): Candidates {
  if (!operands.length) return oneOf(["list", "call", "execute"]);
  if (operands[0] !== "call") return NOTHING;
  return toLookUp(operands.length === 1 ? "tools" : "fields");
}

function forOperand(call: PartialCall, word: string): Candidates {
  const isFirst = call.operands.length === 0;
  switch (call.verb) {
    case null:
    case "run":
    case "show":
      return forCommand(call, word);
    case "tool":
      return forTool(call.operands);
    case "help":
      return isFirst ? { choices: verbChoices(), lookUp: "rules" } : NOTHING;
    case "completions":
      return isFirst ? oneOf(SHELLS) : NOTHING;
    case "check":
      return toLookUp("paths");
    case "trust":
      return toLookUp("folders");
    case "convert":
      return toLookUp("commands");
    default:
      return NOTHING;
  }
}

/** Says how to complete the words after `slash`, of which the last is being typed. */
export function complete(words: readonly string[]): Completion {
  const word = words.at(-1) ?? "";
  const call = readPartialCall(words.slice(0, -1));
  const { options, operands } = call;
  const completion = (candidates: Candidates, prefix = "") => ({ ...candidates, prefix, options, operands });

  if (call.awaitingValue) return completion(forOptionValue(call.awaitingValue));
  if (takesOptions(call) && word.startsWith("-")) {
    const option = readOption(word);
    if (option?.value !== undefined) return completion(forOptionValue(option.name), `${option.flag}=`);
    return completion(forOptionName(call.verb));
  }
  const candidates = forOperand(call, word);
  const sigil = candidates.lookUp === "commands" ? "/" : "@";
  return completion(candidates, word.startsWith(sigil) ? sigil : "");
}
