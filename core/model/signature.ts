import { oneLine } from "../base/text.ts";
import { type Placeholder, placeholdersOf, type Template } from "../template/template.ts";

/** One argument that a command takes. */
export interface Parameter {
  readonly name: string;
  readonly required: boolean;
  /** True if the argument is given as `name=value`, and false if by position. */
  readonly named: boolean;
  /** What the template puts in the place of the argument if it is missing or empty. */
  readonly default?: string;
  /** True if the parameter is the last, and takes all the remaining arguments. */
  readonly repeats?: boolean;
}

/** A command's parameters: the positional ones in order, then the named ones. */
export type Signature = readonly Parameter[];

/** `<required>` or `[optional]`, perhaps repeated with `...`. An optional one may have brackets in it. */
const HINT_WORD = /\s*(?:<([^<>]{1,200})>|\[((?:[^[\]]|\[[^[\]]{0,200}\]){1,200})\])(?:\.\.\.|…)?/gy;
/** Past this many, a usage line stops naming positions that nothing requires. */
const MOST_POSITIONS = 20;
/** How much of a default a usage line quotes. */
const LONGEST_DEFAULT = 30;

/**
 * The parameters that a hint starts with. Only a hint made wholly of such words is a signature and can require
 * anything: `<issue> [priority]` does, and `<issue> or a URL` does not.
 */
export function parseHint(hint: string): { words: Parameter[]; isSignature: boolean } {
  const matches = [...hint.matchAll(HINT_WORD)];
  const length = matches.reduce((sum, [word]) => sum + word.length, 0);
  const words = matches.map(([, required, optional]) => ({
    name: required ?? optional!,
    required: required !== undefined,
    named: false,
  }));
  return { words, isSignature: length === hint.trimEnd().length };
}

/** The index of the first argument that a placeholder uses. For `$ARGUMENTS` that is 0. */
function positionOf({ slot }: Placeholder): number | null {
  if (slot.kind === "position") return slot.index;
  return slot.kind === "all" ? 0 : null;
}

/** The positions at which the slices start and, unless they run to the last argument, end. */
function endsOfSlices(placeholders: readonly Placeholder[]): number[] {
  const ends = placeholders.flatMap(({ slot }) =>
    slot.kind === "slice" ? [slot.index, slot.index + slot.count - 1] : []
  );
  return ends.filter(Number.isFinite);
}

function isOpenSlice({ slot }: Placeholder): boolean {
  return slot.kind === "slice" && slot.count === Infinity;
}

function positionalParameters({ nodes }: Template, hint: string): Parameter[] {
  const { words, isSignature } = parseHint(hint);
  const placeholders = placeholdersOf(nodes);
  const alone = new Map<number, Placeholder>();
  const defaults = new Map<number, string>();
  for (const placeholder of placeholders) {
    const { slot, defaultText } = placeholder;
    if (slot.kind !== "position") continue;
    alone.set(slot.index, placeholder);
    if (defaultText !== undefined && !defaults.has(slot.index)) defaults.set(slot.index, defaultText);
  }
  const references = nodes.filter((node) => node.kind === "reference");
  const inReference = new Set(placeholdersOf(references).flatMap((each) => positionOf(each) ?? []));

  const isRequired = (index: number): boolean => {
    const hinted = words[index];
    if ((hinted && !hinted.required) || defaults.has(index)) return false;
    return inReference.has(index) || (isSignature && hinted !== undefined && alone.has(index));
  };
  const nameOf = (index: number): string => {
    const declared = /^\$([a-z][\w-]*)$/.exec(alone.get(index)?.raw ?? "")?.[1];
    return words[index]?.name ?? declared ?? (inReference.has(index) ? "file" : `arg${index + 1}`);
  };
  const positions = [...alone.keys(), ...inReference, ...endsOfSlices(placeholders)];
  const used = positions.filter((index) => index < MOST_POSITIONS || isRequired(index));
  const count = used.reduce((most, index) => Math.max(most, index + 1), isSignature ? words.length : 0);
  return Array.from({ length: count }, (_, index) => ({
    name: nameOf(index),
    required: isRequired(index),
    named: false,
    ...defaults.get(index) && { default: defaults.get(index) },
    ...index === count - 1 && !alone.has(index) && placeholders.some(isOpenSlice) && { repeats: true },
  }));
}

function namedParameters({ nodes }: Template): Parameter[] {
  const byName = new Map<string, Parameter>();
  for (const { slot, unfilled } of placeholdersOf(nodes)) {
    if (slot.kind === "named") byName.set(slot.name, { name: slot.name, required: unfilled === null, named: true });
  }
  return [...byName.values()];
}

/**
 * What a command takes. An argument is required if the hint says so and the template has a placeholder for it alone,
 * or if its placeholder is in a file reference and the hint does not make it optional. One that has a default
 * is never required.
 */
export function signatureOf(template: Template, hint: string | null): Signature {
  const positional = template.namedOnly ? [] : positionalParameters(template, hint ?? "");
  return [...positional, ...namedParameters(template)];
}

function describeParameter({ name, required, named, default: defaultText, repeats }: Parameter): string {
  if (defaultText) return `[${name}=${oneLine(defaultText, LONGEST_DEFAULT)}]`;
  if (repeats) return `[${name}...]`;
  if (named) return required ? `${name}=…` : `[${name}=…]`;
  return required ? `<${name}>` : `[${name}]`;
}

/** Whether a template has a place for all of its arguments at once. */
export function takesAllText({ nodes }: Template): boolean {
  return nodes[0]?.kind === "handlebars" || placeholdersOf(nodes).some(({ slot }) => slot.kind === "all");
}

/** The arguments as a usage line has them: the author's hint, or else the signature. */
export function describeArguments(template: Template, hint: string | null): string {
  if (hint) return hint;
  const signature = signatureOf(template, hint);
  const text = takesAllText(template) && signature.every(({ named }) => named) ? ["[text]"] : [];
  return [...signature.map(describeParameter), ...text].join(" ");
}

export function usageOf(name: string, describedArguments: string | null): string {
  return `slash /${name} ${describedArguments ?? ""}`.trimEnd();
}
