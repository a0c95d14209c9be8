import { usageError } from "../../base/failure.ts";
import { didYouMean } from "../../base/nearest.ts";
import { isVerb, type Verb, VERB_NAMES } from "../../model/verb_names.ts";
import { OPTION_NAMES, type OptionName, OPTIONS, type Options } from "./options.ts";
import { optionsOf, VERBS } from "./verbs.ts";

/** A command line of slash, taken apart. */
export interface Call {
  /** Null if the line starts with a command's name, or has no word at all. */
  readonly verb: Verb | null;
  readonly options: Options;
  readonly operands: readonly string[];
}

/** What the words of a line say so far. The line may be wrong, or half typed. */
export interface PartialCall {
  verb: Verb | null;
  readonly options: Options;
  readonly operands: string[];
  /** False once `--` or a command's name has ended the options. */
  takesOptions: boolean;
  /** The option that ends the line, if its value is still to come. */
  awaitingValue?: OptionName;
  /** The first thing that is wrong with the line. */
  fault?: string;
}

/** A lone `-` and a negative number are no options. */
const OPTION = /^--?[a-z]/i;
const LONG_OPTION = /^--./;

/** The options in one word, such as `--json`, `--from=HOST` or `-hCsrc`. An unknown option has no name. */
function* optionsIn(word: string): Generator<{ name?: OptionName; attached?: string }> {
  if (word.startsWith("--")) {
    const [typed, attached] = word.slice(2).split(/=(.*)/s);
    return yield { name: OPTION_NAMES.find((name) => name === typed), attached };
  }
  for (let index = 1; index < word.length; index++) {
    const name = OPTION_NAMES.find((name) => OPTIONS[name].short === word[index]);
    if (name && OPTIONS[name].value) return yield { name, attached: word.slice(index + 1) || undefined };
    yield { name };
  }
}

function unknownOption(word: string): string {
  const [typed = ""] = word.split("=");
  const known = OPTION_NAMES.map((name) => `--${name}`);
  return `unknown option ${typed}${didYouMean(typed.replace(/^--?/, "--"), known)}`;
}

/** Adds the options of one word to a call. Returns true if the next word was taken as a value. */
function readOptions(call: PartialCall, word: string, next: string | undefined): boolean {
  const values: Record<string, Options[OptionName]> = call.options;
  for (const { name, attached } of optionsIn(word)) {
    if (!name) {
      call.fault ??= unknownOption(word);
    } else if (!OPTIONS[name].value) {
      if (attached !== undefined) call.fault ??= `--${name} takes no value`;
      values[name] = true;
    } else {
      // In `--model --json`, the value was forgotten.
      const isForgotten = !OPTIONS[name].takesAnyWord && LONG_OPTION.test(next ?? "");
      const value = attached ?? (isForgotten ? "" : next);
      if (value === undefined) call.awaitingValue = name;
      if (!value) call.fault ??= `${word} needs a value: ${OPTIONS[name].value}`;
      else values[name] = OPTIONS[name].isList ? [...values[name] as string[] ?? [], value] : value;
      return attached === undefined;
    }
  }
  return false;
}

/** Reads the arguments of slash, for a run and for Tab alike, and refuses nothing. */
export function readCall(args: readonly string[]): PartialCall {
  const call: PartialCall = { verb: null, options: {}, operands: [], takesOptions: true };
  for (let index = 0; index < args.length; index++) {
    const word = args[index]!;
    if (call.takesOptions && word === "--") {
      call.takesOptions = false;
    } else if (call.takesOptions && OPTION.test(word)) {
      const tookNext = readOptions(call, word, args[index + 1]);
      if (tookNext) index++;
    } else if (!call.verb && !call.operands.length && isVerb(word)) {
      call.verb = word;
      call.takesOptions = true;
    } else {
      call.operands.push(word);
      // Everything after a command's name belongs to the command, even a word like `--json`.
      if (!call.verb || call.verb === "run") call.takesOptions = false;
    }
  }
  return call;
}

/** Parses the arguments of slash. Throws a usage error for an option that is wrong, or that belongs to another verb. */
export function parseCall(args: readonly string[]): Call {
  const { verb, options, operands, fault } = readCall(args);
  if (fault) throw usageError(fault);
  const allowed = optionsOf(verb ?? (operands.length ? "run" : "list"));
  const stray = (Object.keys(options) as OptionName[]).find((name) => !allowed.includes(name));
  if (!stray) return { verb, options, operands };
  const owners = VERB_NAMES.filter((owner) => optionsOf(owner).includes(stray));
  throw usageError(`--${stray} goes with ${owners.map((owner) => `\`slash ${owner}\``).join(" or ")}`);
}

/** Throws a usage error if a call has more operands than its verb takes. */
export function requireOperands({ verb, operands }: Call): void {
  const { mostOperands: most = Infinity, operands: usage } = VERBS[verb ?? "run"];
  if (operands.length > most) throw usageError(`unexpected "${operands[most]}"; usage: slash ${verb} ${usage}`.trim());
}
