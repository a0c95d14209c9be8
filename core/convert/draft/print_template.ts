import { oneLine, shellQuote } from "../../base/text.ts";
import type { Host } from "../../model/host.ts";
import type { Quoting } from "../../shell/block.ts";
import { type Block, type Placeholder, type ShellPlaceholder, shellPlaceholdersOf } from "../../template/template.ts";
import { defaultInWords, inWords, slotInWords } from "./in_words.ts";
import type { FileMention, Part } from "./parts.ts";

/** A part that runs or reads something. */
export type Effect = Block | FileMention;

/** A template in another host's spelling. */
export interface PrintedTemplate {
  readonly text: string;
  /** Whether the character at an offset is meant as plain text, and not as the host's syntax. */
  readonly isLiteral: (at: number) => boolean;
  /** Where each block and reference stands that is written in the host's syntax. */
  readonly effects: readonly { readonly part: Effect; readonly at: number; readonly end: number }[];
  /** What the host cannot express, in words for the user. */
  readonly losses: readonly string[];
}

/** How to print a template. */
interface PrintOptions {
  /** Chooses among the host's ways to spell a position, such as `$1` and `$ARGUMENTS[1]`. */
  readonly variant: number;
  /** The blocks and references to put in words, because the host would misread them. */
  readonly worded: ReadonlySet<Effect>;
}

/** A piece of the new template: either the host's syntax, or literal text that may still need escapes. */
interface Segment {
  readonly text: string;
  readonly isLiteral: boolean;
}

const QUOTE_MARKS: Partial<Record<Quoting, string>> = { double: '"', single: "'" };
const ARGUMENT_FEATURES = {
  all: "placeholder for the arguments",
  named: "named arguments",
  position: "positional arguments",
  slice: "slices of the arguments",
};
/** How much of a block or reference, and of a path that was not found, a message quotes. */
const LONGEST_QUOTE = 40;
const LONGEST_PATH = 60;
/** Marks the place in the name of a feature where a message quotes the parts that need the feature. */
const EXAMPLES = "%s";
const MOST_EXAMPLES = 5;

function someOf(examples: ReadonlySet<string>): string {
  const shown = [...examples].slice(0, MOST_EXAMPLES).join(", ");
  return examples.size > MOST_EXAMPLES ? `${shown} and ${examples.size - MOST_EXAMPLES} more` : shown;
}

function literal(text: string): Segment {
  return { text, isLiteral: true };
}

function syntax(text: string): Segment {
  return { text, isLiteral: false };
}

function textOf(segments: readonly Segment[]): string {
  return segments.map(({ text }) => text).join("");
}

/** Marks segments as inline code, with more backticks than they have in a row. */
function asCode(segments: readonly Segment[]): Segment[] {
  const runs: readonly string[] = textOf(segments).match(/`+/g) ?? [];
  const longest = runs.reduce((most, run) => Math.max(most, run.length), 0);
  const mark = "`".repeat(longest + 1);
  const padding = longest ? " " : "";
  return [literal(mark + padding), ...segments, literal(padding + mark)];
}

function partsIn(part: Block | FileMention): readonly Part[] {
  return part.kind === "file" ? part.path : shellPlaceholdersOf(part).map(({ placeholder }) => placeholder);
}

function isLaterPosition(part: Part): boolean {
  if (part.kind === "block" || part.kind === "file") return partsIn(part).some(isLaterPosition);
  if (part.kind !== "placeholder") return false;
  return part.slot.kind === "slice" || (part.slot.kind === "position" && part.slot.index !== 0);
}

/** Spells parts in one host's syntax. What the host has no syntax for is approximated, and recorded as a loss. */
class Printer {
  /** Each feature that the host lacks, with the parts of the template that need it. */
  readonly #lacks = new Map<string, Set<string>>();
  /** The references that find no file, and that the host spells otherwise. */
  readonly #unfound = new Set<string>();
  /** The blocks and references that are written in the host's syntax. */
  readonly spelt = new Set<Part>();

  constructor(
    private readonly host: Host,
    private readonly options: PrintOptions,
    private readonly usesLaterPositions: boolean,
  ) {}

  print(part: Part): Segment[] {
    switch (part.kind) {
      case "text":
        return [literal(part.text)];
      case "placeholder":
        return part.defaultText ? this.#withDefault(part, part.defaultText) : [this.#placeholder(part)];
      case "block":
        return this.#block(part);
      case "file":
        return this.#file(part);
    }
  }

  /** Each reason once, however many parts it holds for. */
  get losses(): string[] {
    const losses = Array.from(
      this.#lacks,
      ([feature, parts]) => `${this.host.title} has no ${feature.replace(EXAMPLES, () => someOf(parts))}`,
    );
    const outcome = this.#unfound.size > 1 ? "find no file, so they" : "finds no file, so it";
    if (this.#unfound.size) {
      losses.push(`${someOf(this.#unfound)} ${outcome} would stay in the prompt in another spelling`);
    }
    return losses;
  }

  #lose(feature: string, example = ""): void {
    this.#lacks.set(feature, (this.#lacks.get(feature) ?? new Set<string>()).add(example));
  }

  /** The host's own spelling of a placeholder, if there is one. */
  #spellingOf({ slot }: Placeholder): string | undefined {
    const { writer } = this.host;
    switch (slot.kind) {
      case "all":
        return writer.all;
      case "named":
        return writer.named?.(slot.name);
      case "position":
        return writer.positions?.[this.options.variant]?.(slot.index);
      case "slice":
        return writer.slice?.(slot.index, slot.count);
      case "value":
        if (slot.meaning === "skill folder") return writer.skillFolder;
        return slot.meaning === "root" ? writer.root : undefined;
    }
  }

  /** The placeholder for all the arguments can stand in for the first, if no other is used. */
  #standInFor({ slot }: Placeholder): string | undefined {
    return slot.kind === "position" && !this.usesLaterPositions ? this.host.writer.all : undefined;
  }

  #placeholder(placeholder: Placeholder): Segment {
    const spelling = this.#spellingOf(placeholder);
    if (spelling) return syntax(spelling);
    const { slot, raw } = placeholder;
    this.#lose(slot.kind === "value" ? `way to say ${EXAMPLES}` : `${ARGUMENT_FEATURES[slot.kind]} (${EXAMPLES})`, raw);
    const standIn = this.#standInFor(placeholder);
    return standIn ? syntax(standIn) : literal(slotInWords(placeholder));
  }

  #withDefault(placeholder: Placeholder, defaultText: string): Segment[] {
    const { slot, raw } = placeholder;
    const spelling = this.host.writer.withDefault?.(slot.kind === "position" ? slot.index : null, defaultText);
    if (spelling) return [syntax(spelling)];
    this.#lose(`defaults for arguments (${EXAMPLES})`, oneLine(raw, LONGEST_QUOTE));
    return [this.#placeholder(placeholder), literal(defaultInWords(placeholder))];
  }

  /** Whether a part can stay in a block or a reference. Words meant for the model would break either. */
  #canFill(part: Part): boolean {
    if (part.kind !== "placeholder" || this.#spellingOf(part) || this.#standInFor(part)) return true;
    const words = inWords(part);
    return part.slot.kind === "value" && shellQuote(words) === words;
  }

  /**
   * Hosts differ in whether all the arguments reach the shell as one word, so this may add quotes to make up for it.
   */
  #shellPlaceholder({ placeholder, quoting }: ShellPlaceholder): Segment {
    const segment = this.#placeholder(placeholder);
    const { slot } = placeholder;
    if (slot.kind !== "all" || segment.isLiteral) return segment;
    if (this.host.native.shellArguments !== "quoted") {
      return slot.oneWord && quoting === "words" ? syntax(`"${segment.text}"`) : segment;
    }
    if (quoting === "words" && !slot.oneWord) {
      this.#lose("way to give a shell block the arguments as separate words");
      return segment;
    }
    // This host adds quotes of its own, so the author's are closed before the placeholder and opened again after it.
    const quote = QUOTE_MARKS[quoting] ?? "";
    return syntax(quote + segment.text + quote);
  }

  #script(block: Block): Segment[] {
    const { command } = block;
    const segments: Segment[] = [];
    let from = 0;
    for (const shellPlaceholder of shellPlaceholdersOf(block)) {
      const { at, raw } = shellPlaceholder.placeholder;
      const start = at - command.at;
      segments.push(literal(command.raw.slice(from, start)), this.#shellPlaceholder(shellPlaceholder));
      from = start + raw.length;
    }
    segments.push(literal(command.raw.slice(from)));
    return segments;
  }

  /** Whether a block or reference can be written in the syntax that the host has for it. */
  #canSpell(part: Effect): boolean {
    if (this.options.worded.has(part)) {
      this.#lose(`exact way to write ${EXAMPLES}`, oneLine(part.raw, LONGEST_QUOTE));
      return false;
    }
    return partsIn(part).every((each) => this.#canFill(each));
  }

  #block(block: Block): Segment[] {
    const { writer } = this.host;
    const script = this.#script(block);
    if (!writer.block) this.#lose(`shell blocks (${EXAMPLES})`, oneLine(block.raw, LONGEST_QUOTE));
    if (!writer.block || !this.#canSpell(block)) {
      return [literal("(run "), ...asCode(script), literal(" and use its output)")];
    }
    this.spelt.add(block);
    const command = textOf(script);
    const whole = writer.block(command);
    const start = whole.lastIndexOf(command);
    return [syntax(whole.slice(0, start)), ...script, syntax(whole.slice(start + command.length))];
  }

  #file(mention: FileMention): Segment[] {
    const { path, lines, raw, staysAsTyped } = mention;
    const { writer } = this.host;
    const segments = path.flatMap((part) => this.print(part));
    if (!writer.reference) this.#lose(`file references (${EXAMPLES})`, oneLine(raw, LONGEST_QUOTE));
    if (!writer.reference || !this.#canSpell(mention)) {
      const range = lines ? `lines ${lines.from} to ${lines.to} of ` : "";
      return [literal(`(read ${range}`), ...asCode(segments), literal(")")];
    }
    this.spelt.add(mention);
    const spelling = writer.reference(textOf(segments), lines);
    if (staysAsTyped && spelling !== raw) this.#unfound.add(oneLine(raw, LONGEST_PATH));
    return [syntax(spelling)];
  }
}

/** Prints parts in a host's spelling, with the escapes that the host has for literal text. */
export function printTemplate(parts: readonly Part[], host: Host, options: PrintOptions): PrintedTemplate {
  const printer = new Printer(host, options, parts.some(isLaterPosition));
  const effects: PrintedTemplate["effects"][number][] = [];
  let text = "";
  // The mask has a character for each one of the text: "1" where that is literal.
  let mask = "";
  for (const part of parts) {
    const at = text.length;
    for (const segment of printer.print(part)) {
      const written = segment.isLiteral ? (host.writer.escape?.(segment.text) ?? segment.text) : segment.text;
      text += written;
      mask += (segment.isLiteral ? "1" : "0").repeat(written.length);
    }
    if (printer.spelt.has(part)) effects.push({ part: part as Effect, at, end: text.length });
  }
  return { text, isLiteral: (at) => mask[at] === "1", effects, losses: printer.losses };
}
