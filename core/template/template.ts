import type { LocatedText, Span } from "../base/located_text.ts";
import type { PlaceholderSpan, QuotedPlaceholder, ShellArgumentUse, ShellBlock } from "../shell/block.ts";

/** What a fixed value stands for. A `plugin folder` is a plugin's own, or the one for its data. */
export type ValueMeaning = "root" | "skill folder" | "plugin folder" | "other";

/** What fills a placeholder. */
export type Slot =
  /** All the arguments. In a shell block they are a word each, unless `oneWord`. `unquoted` drops their quotes. */
  | { readonly kind: "all"; readonly oneWord?: boolean; readonly unquoted?: boolean }
  /** One argument, counted from zero whatever the host counts from. With `rest`, that one and all after it. */
  | { readonly kind: "position"; readonly index: number; readonly rest?: boolean }
  /** At most `count` arguments in a row, starting at `index`. The count is infinite if they run to the last. */
  | { readonly kind: "slice"; readonly index: number; readonly count: number }
  /** The value of an argument `name=value`. */
  | { readonly kind: "named"; readonly name: string }
  /** Data that is no argument: the root, a skill's folder, a variable. */
  | { readonly kind: "value"; readonly value: string; readonly meaning: ValueMeaning };

export interface Text {
  readonly kind: "text";
  readonly text: string;
}

/** What a spelling of a placeholder means. */
export interface PlaceholderMeaning {
  readonly slot: Slot;
  /** What the placeholder becomes if it has no argument. Null means that the argument is required. */
  readonly unfilled: string | null;
  /** The text that the author gave for an argument that is missing or empty, as in `${1:-main}`. */
  readonly defaultText?: string;
  /** True if the placeholder is filled even after a backslash, which then stays. */
  readonly ignoresBackslash?: boolean;
  /** True if shell scripts have this spelling too, as they have `"$@"`. In fenced code it may then be an example. */
  readonly isShellSpelling?: boolean;
}

/** A place in a template that an argument or a fixed value fills, such as `$1`. */
export interface Placeholder extends PlaceholderSpan, PlaceholderMeaning {
  readonly kind: "placeholder";
}

export type ShellPlaceholder = QuotedPlaceholder<Placeholder>;

/** A shell command in a template, whose output takes its place. */
export type Block = ShellBlock<Placeholder>;

/** A mention of a file or folder, whose content takes its place. */
export interface Reference extends Span {
  readonly kind: "reference";
  /** `at` is `@path`, `bracket` is `@[path]`, and `brace` is `@{path}`, whose content goes in without tags. */
  readonly style: "at" | "bracket" | "brace";
  readonly path: readonly (Text | Placeholder)[];
  /** What is typed before and after the path. */
  readonly around: readonly [string, string];
}

/** Handlebars source, with the references in it already found. Its one variable holds all the arguments. */
export interface Handlebars extends Span {
  readonly kind: "handlebars";
  readonly parts: readonly (Text | Reference)[];
  readonly variable: string;
}

export type TemplateNode = Text | Placeholder | Block | Reference | Handlebars;

/** The files that a host keeps out of a prompt. */
interface LeftOutFiles {
  /** The ignore files that the host obeys, weakest first. */
  readonly ignoreFiles: readonly string[];
  /** Matches the name of a file or folder that the host never reads. */
  readonly withheldName: RegExp;
}

/** The parts of a host's syntax that still matter after parsing, when a template is filled. */
export interface FillingRules {
  /** Whether the host has `KEY=value` arguments, so that a quote also opens after the `=`. */
  readonly hasNames?: boolean;
  /** Whether every argument must be `KEY=value`. */
  readonly namedOnly?: boolean;
  /** Whether `KEY: value` is a named argument too. */
  readonly colonNames?: boolean;
  /** A folder in which references are looked up before the root, as a skill's own is. */
  readonly referenceFolder?: string;
  /** What `@{path}` does not read. */
  readonly leftOut?: LeftOutFiles;
}

/** A parsed template. Every host's syntax is read into this one model. */
export interface Template extends LocatedText, FillingRules {
  readonly nodes: readonly TemplateNode[];
  /** How many of the nodes were put before the author's own, as a skill's folder is. */
  readonly preambleNodeCount?: number;
  /** What goes before arguments that no placeholder takes, after a blank line. */
  readonly leftoverLabel: string;
}

/** Every placeholder, in the order written: in the text, in blocks and in references. */
export function placeholdersOf(nodes: readonly TemplateNode[]): Placeholder[] {
  return nodes.flatMap((node): Placeholder[] => {
    if (node.kind === "placeholder") return [node];
    if (node.kind === "block") return shellPlaceholdersOf(node).map(({ placeholder }) => placeholder);
    if (node.kind === "text") return [];
    return placeholdersOf(node.kind === "reference" ? node.path : node.parts);
  });
}

/** The arguments that a slot takes by their positions: from `start`, up to but not including `end`. */
export function rangeOf(slot: Slot): { start: number; end: number } | null {
  if (slot.kind === "all") return { start: 0, end: Infinity };
  if (slot.kind === "slice") return { start: slot.index, end: slot.index + slot.count };
  return slot.kind === "position" ? { start: slot.index, end: slot.rest ? Infinity : slot.index + 1 } : null;
}

export function shellPlaceholdersOf(block: Block): ShellPlaceholder[] {
  return block.script.filter((part) => typeof part !== "string");
}

export function blocksOf(nodes: readonly TemplateNode[]): Block[] {
  return nodes.filter((node) => node.kind === "block");
}

/** Where the blocks read the arguments in the shell's own ways, such as `"$@"` and `${2:-main}`. */
export function shellUsesOf(nodes: readonly TemplateNode[]): ShellArgumentUse[] {
  return blocksOf(nodes).flatMap((block) => block.argumentUses);
}

/** The nodes, with each Handlebars node replaced by its text and references. */
export function flattened(nodes: readonly TemplateNode[]): TemplateNode[] {
  return nodes.flatMap((node): readonly TemplateNode[] => node.kind === "handlebars" ? node.parts : [node]);
}

export function referencesOf({ nodes }: Template): Reference[] {
  return flattened(nodes).filter((node) => node.kind === "reference");
}

/** Whether a reference's path is the same whatever the arguments are. */
export function isFixed({ path }: Reference): boolean {
  return path.every((part) => part.kind === "text" || part.slot.kind === "value");
}
