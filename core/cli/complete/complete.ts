import { HOSTS } from "../../hosts/mod.ts";
import { TARGETS } from "../../hosts/targets.ts";
import { type OptionName, OPTIONS } from "../parse/options.ts";
import { type PartialCall, readCall } from "../parse/parse_call.ts";
import { offeredOptions, VERBS } from "../parse/verbs.ts";
import { FINDING_FORMATS } from "../print/check/findings.ts";
import { SCRIPTS } from "./scripts.ts";

/** A word that Tab may complete to. */
export interface Choice {
  readonly text: string;
  readonly description?: string | null;
}

/** What may stand at the cursor. */
interface Candidates {
  /** The choices that are the same in every project. */
  readonly choices?: readonly Choice[];
  /** The kind of further choices, which the caller has to look up. `fields` are those of a tool's input. */
  readonly lookUp?: "commands" | "tools" | "fields" | "rules" | "paths" | "folders";
}

/** What may stand at the cursor, and what has been typed before the cursor. */
export interface Completion extends Candidates {
  /** The start of the word that is kept: `@`, `/` or `--from=`. */
  readonly prefix: string;
  readonly call: PartialCall;
}

const NOTHING: Candidates = {};

function oneOf(texts: readonly string[]): Candidates {
  return { choices: texts.map((text) => ({ text })) };
}

function verbChoices(): Choice[] {
  return Object.entries(VERBS).map(([text, { help }]) => ({ text, description: help }));
}

function forOptionName({ verb }: PartialCall): Candidates {
  return { choices: offeredOptions(verb).map(({ name, help }) => ({ text: `--${name}`, description: help })) };
}

function forOptionValue(option: OptionName): Candidates {
  switch (OPTIONS[option].value) {
    case "HOST":
      return oneOf(HOSTS.map(({ id }) => id));
    case "TARGET":
      return oneOf(TARGETS.map(({ id }) => id));
    case "FORMAT":
      return oneOf(FINDING_FORMATS);
    case "DIR":
      return { lookUp: "folders" };
    default:
      return NOTHING;
  }
}

/** For a command's name or one of its arguments. The first word of a line may be a verb too. */
function forCommand({ verb, operands }: PartialCall, word: string): Candidates {
  if (operands.length) return word ? { lookUp: "paths" } : NOTHING;
  if (word.startsWith(".")) return { lookUp: "paths" };
  const mayBeVerb = !verb && !word.startsWith("/");
  return { choices: mayBeVerb ? verbChoices() : [], lookUp: "commands" };
}

function forTool(operands: readonly string[]): Candidates {
  if (!operands.length) return oneOf(["list", "call", "execute"]);
  if (operands[0] !== "call") return NOTHING;
  return { lookUp: operands.length === 1 ? "tools" : "fields" };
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
      return isFirst ? oneOf(Object.keys(SCRIPTS)) : NOTHING;
    case "check":
      return { lookUp: "paths" };
    case "trust":
      return { lookUp: "folders" };
    case "convert":
      return { lookUp: "commands" };
    default:
      return NOTHING;
  }
}

/** Says how to complete the words after `slash`, of which the last is being typed. */
export function complete(words: readonly string[]): Completion {
  const word = words.at(-1) ?? "";
  const call = readCall(words.slice(0, -1));
  const completion = (candidates: Candidates, prefix = "") => ({ ...candidates, prefix, call });

  if (call.awaitingValue) return completion(forOptionValue(call.awaitingValue));
  if (call.takesOptions && word.startsWith("-")) {
    const [flag = "", value] = word.split("=");
    const option = value === undefined ? undefined : readCall([flag]).awaitingValue;
    return option ? completion(forOptionValue(option), `${flag}=`) : completion(forOptionName(call));
  }
  const candidates = forOperand(call, word);
  const sigil = candidates.lookUp === "commands" ? "/" : "@";
  return completion(candidates, word.startsWith(sigil) ? sigil : "");
}
