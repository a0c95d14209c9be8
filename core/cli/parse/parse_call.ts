// This is Node's own parser as a library, since loading `node:util` would add a third to the start of every call.
import { parseArgs } from "@pkgjs/parseargs";
import { type Failure, usageError } from "../../base/failure.ts";
import { didYouMean } from "../../base/nearest.ts";
import { isVerb, type Verb } from "../../model/verb_names.ts";
import { type OptionName, OPTIONS, type Options, type OptionSpec } from "./options.ts";
import { commonOptions, ownOptions, VERBS, type VerbSpec } from "./verbs.ts";

/** A command line of slash, taken apart. */
export interface Call {
  /** Null if the line starts with a command's name, or has no word at all. */
  readonly verb: Verb | null;
  readonly options: Options;
  readonly operands: readonly string[];
}

type OptionValues = Record<string, unknown>;

const SPECS: Readonly<Record<string, OptionSpec>> = OPTIONS;
/** A lone `-` and a negative number are no options. */
const OPTION = /^--?[a-z]/i;
const LONG_OPTION = /^--./;

function parserConfigOf({ short, value }: OptionSpec): { type: "string" | "boolean"; short?: string } {
  const type = value ? "string" : "boolean";
  return short ? { type, short } : { type };
}

/** The options in one word, such as `--json`, `--from=HOST` or `-Csrc`. One that has no value in the word is `true`. */
function optionsIn(word: string): [string, unknown][] {
  const options = Object.fromEntries(Object.entries(SPECS).map(([name, spec]) => [name, parserConfigOf(spec)]));
  const { values } = parseArgs({ args: [word], options, strict: false });
  return Object.entries(values);
}

function unknownOption(word: string): Failure {
  const [typed = ""] = word.split("=");
  const known = Object.keys(SPECS).map((name) => `--${name}`);
  return usageError(`unknown option ${typed}${didYouMean(typed.replace(/^--?/, "--"), known)}`);
}

/** Reads the options of one word into `values`. Returns whether the next word was taken as a value. */
function readOptionWord(word: string, next: string | undefined, values: OptionValues): boolean {
  let tookNext = false;
  for (const [name, inline] of optionsIn(word)) {
    if (!Object.hasOwn(SPECS, name)) throw unknownOption(word);
    const valueName = SPECS[name]!.value;
    let value = inline;
    if (valueName && inline === true) {
      // In `--model --json`, the value was forgotten.
      value = LONG_OPTION.test(next ?? "") ? undefined : next;
      tookNext = true;
    }
    if (valueName && !value) throw usageError(`${word} needs a value: ${valueName}`);
    if (!valueName && value !== true) throw usageError(`--${name} takes no value`);
    const addsToList = SPECS[name]!.isList && name in values;
    values[name] = addsToList ? `${values[name]},${value}` : value;
  }
  return tookNext;
}

/**
 * Reads options into `values`, and returns the other words. With `stopAtOperand`, the first of those ends the options.
 */
function takeOptions(args: readonly string[], values: OptionValues, { stopAtOperand }: { stopAtOperand: boolean }) {
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index]!;
    if (word === "--") return operands.concat(args.slice(index + 1));
    if (OPTION.test(word)) {
      const tookNext = readOptionWord(word, args[index + 1], values);
      if (tookNext) index++;
    } else if (stopAtOperand) {
      return args.slice(index);
    } else {
      operands.push(word);
    }
  }
  return operands;
}

function requireOptionsOf(verb: Verb, options: Options): void {
  for (const name of Object.keys(options) as OptionName[]) {
    if (commonOptions().includes(name) || ownOptions(verb).includes(name)) continue;
    const owners = (Object.keys(VERBS) as Verb[]).filter((owner) => ownOptions(owner).includes(name));
    throw usageError(`--${name} goes with ${owners.map((owner) => `\`slash ${owner}\``).join(" or ")}`);
  }
}

/**
 * Parses the arguments of slash. Everything after a command's name belongs to the command, even a word like `--json`.
 */
export function parseCall(args: readonly string[]): Call {
  const options: Options = {};
  const words = takeOptions(args, options, { stopAtOperand: true });
  const [first] = words;
  if (first === undefined || !isVerb(first)) {
    requireOptionsOf(first === undefined ? "list" : "run", options);
    return { verb: null, options, operands: words };
  }
  const operands = takeOptions(words.slice(1), options, { stopAtOperand: first === "run" });
  requireOptionsOf(first, options);
  return { verb: first, options, operands };
}

/** Throws a usage error if a call has more operands than its verb takes. */
export function requireOperands({ verb, operands }: Call): void {
  const { most = Infinity, operands: usage }: VerbSpec = VERBS[verb ?? "run"];
  if (operands.length > most) throw usageError(`unexpected "${operands[most]}"; usage: slash ${verb} ${usage}`.trim());
}
