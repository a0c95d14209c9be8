import { usageError } from "../base/failure.ts";
import { argumentsOf, type Input, lineOf, type Word } from "../template/arguments.ts";
import { type Placeholder, placeholdersOf, type Slot, type Template } from "../template/template.ts";

/** The arguments of a call, as far as binding needs them. */
export interface Given {
  readonly input: Input;
  /** Piped input, less its last line ends; null if there is none. */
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

function plainWord(text: string): Word {
  return { text, typed: text, gap: "" };
}

/** Reads `name=value`, or in a host that has it `name: value`, from the word at `index`. */
function namedAt(
  words: readonly Word[],
  index: number,
  { colonNames }: Template,
): { name: string; value: string; wordCount: number } | null {
  const { text, piped } = words[index]!;
  const parts = piped ? null : (colonNames ? /^([^=:]+)(=|:\s+|:$)/ : /^([^=]+)(=)/).exec(text);
  if (!parts) return null;
  const name = parts[1]!;
  if (parts[2] !== ":") return { name, value: text.slice(parts[0].length), wordCount: 1 };
  const next = words[index + 1];
  return next ? { name, value: next.text, wordCount: 2 } : null;
}

/** Splits the arguments as a template wants them, and sets those aside that it knows by name. */
export function bind(template: Template, given: Given): BoundArguments {
  const names = new Set(placeholdersOf(template.nodes).flatMap(({ slot }) => slot.kind === "named" ? slot.name : []));
  const all = argumentsOf(given, template.hasNames).words;
  const named = new Map<string, Word>();
  const words: Word[] = [];
  for (let index = 0; index < all.length;) {
    const pair = names.size ? namedAt(all, index, template) : null;
    if (pair && names.has(pair.name)) {
      named.set(pair.name, plainWord(pair.value));
      index += pair.wordCount;
      continue;
    }
    const word = all[index++]!;
    if (template.namedOnly && !pair) {
      const takes = Array.from(names, (name) => `${name}=…`).join(" ");
      throw usageError(`"${word.piped ? "-" : word.text}" is not NAME=value; it takes ${takes}`);
    }
    words.push(word);
  }
  return { words, named, mayLackArguments: given.mayLackArguments };
}

/** The arguments that fill a slot. Only `$ARGUMENTS` keeps them as they were typed. */
export function wordsFor(slot: Slot, { words, named }: BoundArguments): readonly Word[] {
  switch (slot.kind) {
    case "all":
      return words;
    case "value":
      return [{ ...plainWord(slot.value), piped: true }];
    case "named":
      return named.has(slot.name) ? [named.get(slot.name)!] : [];
    case "position": {
      const taken = words.slice(slot.index, slot.rest ? undefined : slot.index + 1);
      return taken.map((word) => ({ ...word, typed: word.text, gap: " " }));
    }
  }
}

export function textFor({ slot, unfilled }: Placeholder, bound: BoundArguments): string {
  const words = wordsFor(slot, bound);
  return words.length ? lineOf(words) : unfilled ?? "";
}
