import { type Failure, usageError } from "../base/failure.ts";
import { argumentsOf, type Input, type Word } from "../template/arguments.ts";
import { placeholdersOf, rangeOf, type Slot, type Template } from "../template/template.ts";

/** The arguments of a call, as far as binding needs them. */
export interface CallArguments {
  readonly input: Input;
  /** Piped input without the line ends at its end, or null if there is none. */
  readonly piped: string | null;
  /** Whether a missing argument is no fault, as when a command is only shown. */
  readonly mayLackArguments?: boolean;
}

/** The arguments of a call, sorted as its template wants them. */
export interface BoundArguments {
  /** The arguments that no name took. */
  readonly words: readonly Word[];
  readonly named: ReadonlyMap<string, Word>;
  readonly mayLackArguments?: boolean;
}

const NAME_AND_EQUALS = /^([^=]+)(=)/;
/** `name=`, `name: ` or, where the value is the next word, `name:`. */
const NAME_AND_EQUALS_OR_COLON = /^([^=:]+)(=|:\s+|:$)/;

interface NamedArgument {
  readonly name: string;
  readonly value: string;
  /** How many words the argument takes up. */
  readonly wordCount: number;
}

function plainWord(text: string): Word {
  return { text, typed: text, gap: "" };
}

/** Reads `name=value`, or in a host that has it `name: value`, from the word at `index`. */
function namedArgumentAt(words: readonly Word[], index: number, { colonNames }: Template): NamedArgument | null {
  const { text, isLiteral } = words[index]!;
  if (isLiteral) return null;
  const match = (colonNames ? NAME_AND_EQUALS_OR_COLON : NAME_AND_EQUALS).exec(text);
  if (!match) return null;
  const [prefix, name = "", separator] = match;
  if (separator !== ":") return { name, value: text.slice(prefix.length), wordCount: 1 };
  const next = words[index + 1];
  return next ? { name, value: next.text, wordCount: 2 } : null;
}

function notNamedError(word: Word, names: ReadonlySet<string>): Failure {
  const takes = Array.from(names, (name) => `${name}=…`).join(" ");
  return usageError(`"${word.isLiteral ? "-" : word.text}" is not NAME=value; it takes ${takes}`);
}

/** Splits the arguments as a template wants them, and sets those aside that it knows by name. */
export function bind(template: Template, given: CallArguments): BoundArguments {
  const names = new Set(placeholdersOf(template.nodes).flatMap(({ slot }) => slot.kind === "named" ? slot.name : []));
  const all = argumentsOf(given, template.hasNames).words;
  const named = new Map<string, Word>();
  const words: Word[] = [];
  let index = 0;
  while (index < all.length) {
    const argument = names.size ? namedArgumentAt(all, index, template) : null;
    if (argument && names.has(argument.name)) {
      named.set(argument.name, plainWord(argument.value));
      index += argument.wordCount;
    } else {
      const word = all[index]!;
      if (template.namedOnly && !argument) throw notNamedError(word, names);
      words.push(word);
      index++;
    }
  }
  return { words, named, mayLackArguments: given.mayLackArguments };
}

function withoutQuotes(word: Word): Word {
  return { ...word, typed: word.text, gap: " " };
}

/** The arguments that fill a slot. Only `$ARGUMENTS` keeps them as they were typed. */
export function wordsFor(slot: Slot, { words, named }: BoundArguments): readonly Word[] {
  switch (slot.kind) {
    case "all":
      return slot.unquoted ? words.map(withoutQuotes) : words;
    case "value":
      return [{ ...plainWord(slot.value), isLiteral: true }];
    case "named":
      return named.has(slot.name) ? [named.get(slot.name)!] : [];
    case "position":
    case "slice": {
      const { start, end } = rangeOf(slot)!;
      return words.slice(start, end).map(withoutQuotes);
    }
  }
}
