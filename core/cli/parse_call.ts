import { parseArgs } from "node:util";
import { usageError } from "../base/failure.ts";
import { didYouMean } from "../base/nearest.ts";
import { isVerb, type Verb } from "../model/verb_names.ts";
import { type OptionName, OPTIONS, type Options, type OptionSpec } from "./options.ts";
import { commonOptions, ownOptions, VERBS, type VerbSpec } from "./verbs.ts";

export interface Call {
  /** Null for a bare name, and for no word at all. */
  readonly verb: Verb | null;
  readonly options: Options;
  readonly operands: readonly string[];
}

const SPECS: Readonly<Record<string, OptionSpec>> = OPTIONS;

/** The options in one word: `--json`, `--from=forge`, `-Csrc`. One that is given no value here is `true`. */
function optionsIn(word: string): [string, unknown][] {
  const options = Object.fromEntries(
    Object.entries(SPECS).map((
      [name, { short, value }],
    ) => [name, { type: value ? "string" : "boolean", ...short && { short } } as const]),
  );
  return Object.entries(parseArgs({ args: [word], options, strict: false }).values);
}

/** Reads options into `values`, and returns the other words. With `stopAtWord`, the first word ends the options. */
function takeOptions(args: readonly string[], values: Record<string, unknown>, stopAtWord: boolean): string[] {
  const words: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at]!;
    const isOption = /^--?[a-z]/i.test(word);
    if (word === "--" || (stopAtWord && !isOption)) return words.concat(args.slice(at + Number(word === "--")));
    if (!isOption) words.push(word);
    for (const [name, inline] of isOption ? optionsIn(word) : []) {
      if (!Object.hasOwn(SPECS, name)) {
        const [typed = ""] = word.split("=");
        throw usageError(
          `unknown option ${typed}${
            didYouMean(
              typed.replace(/^--?/, "--"),
              Object.keys(SPECS).map((name) => `--${name}`),
            )
          }`,
        );
      }
      const wanted = SPECS[name]!.value;
      values[name] = wanted && inline === true ? /^--./.test(args[++at] ?? "") ? "" : args[at] : inline;
      if (wanted && !values[name]) throw usageError(`${word} needs a value: ${wanted}`);
      if (!wanted && inline !== true) throw usageError(`--${name} takes no value`);
    }
  }
  return words;
}

export function parseCall(args: readonly string[]): Call {
  const options: Options = {};
  const words = takeOptions(args, options, true);
  const verb = words[0] !== undefined && isVerb(words[0]) ? words[0] : null;
  // Everything after a command's name is the command's, flags too.
  const operands = verb ? takeOptions(words.slice(1), options, verb === "run") : words;
  for (const name of Object.keys(options) as OptionName[]) {
    if (commonOptions().includes(name) || ownOptions(verb ?? (words.length ? "run" : "list")).includes(name)) continue;
    const owners = (Object.keys(VERBS) as Verb[]).filter((each) => ownOptions(each).includes(name));
    throw usageError(`--${name} goes with ${owners.map((each) => `\`slash ${each}\``).join(" or ")}`);
  }
  return { verb, options, operands };
}

export function requireOperands({ verb, operands }: Call): void {
  const { most = Infinity, operands: usage }: VerbSpec = VERBS[verb ?? "run"];
  if (operands.length > most) throw usageError(`unexpected "${operands[most]}"; usage: slash ${verb} ${usage}`.trim());
}
