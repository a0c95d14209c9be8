import { oneLine } from "../base/text.ts";
import type { Host } from "../model/host.ts";
import { type Block, type Placeholder, type ShellPlaceholder, shellPlaceholdersOf } from "../template/template.ts";
import type { FileMention, Part } from "./meaning.ts";

/** A stretch of the new template. Literal text may still need escapes. */
export interface Stretch {
  readonly text: string;
  readonly isLiteral: boolean;
}

export interface Printed {
  readonly stretches: readonly Stretch[];
  /** What the target cannot express. */
  readonly losses: readonly string[];
}

/** Prints parts in a host's spelling, with the `variant`th of its ways to spell a position. */
export function printParts(parts: readonly Part[], { title, writer, native }: Host, variant: number): Printed {
  const losses = new Set<string>();
  const literal = (text: string): Stretch => ({ text, isLiteral: true });
  const spelt = (text: string): Stretch => ({ text, isLiteral: false });
  const lose = (what: string, instead: Stretch): Stretch => (losses.add(`${title} has no ${what}`), instead);
  const takesOnlyFirst = parts.every((part) =>
    part.kind !== "placeholder" || part.slot.kind !== "position" || part.slot.index === 0
  );

  const placeholder = ({ slot, raw }: Placeholder): Stretch => {
    if (slot.kind === "all") return spelt(writer.all);
    if (slot.kind === "named") {
      return writer.named ? spelt(writer.named(slot.name)) : lose(`named arguments (${raw})`, literal(raw));
    }
    if (slot.kind === "value") {
      return slot.meaning === "root" && writer.root ? spelt(writer.root) : lose(`way to say ${raw}`, literal(raw));
    }
    const spell = writer.positions?.[variant];
    if (spell) return spelt(spell(slot.index));
    return lose(
      `positional arguments (${raw})`,
      takesOnlyFirst ? spelt(writer.all) : literal(`<argument ${slot.index + 1}>`),
    );
  };

  const hole = ({ placeholder: own, quoting }: ShellPlaceholder): Stretch => {
    const stretch = placeholder(own);
    if (own.slot.kind !== "all") return stretch;
    const quote = quoting === "double" ? '"' : quoting === "single" ? "'" : "";
    if (native.shellArguments !== "quoted") {
      return own.slot.oneWord && quoting === "words" ? spelt(`"${stretch.text}"`) : stretch;
    }
    if (quoting === "words" && !own.slot.oneWord) {
      return lose("way to give a shell block the arguments as separate words", stretch);
    }
    return spelt(quote + stretch.text + quote);
  };

  const block = (node: Block): Stretch[] => {
    const { raw, at } = node.command;
    let from = 0;
    const inner = shellPlaceholdersOf(node).flatMap((each) => {
      const before = literal(raw.slice(from, each.placeholder.at - at));
      from = each.placeholder.at - at + each.placeholder.raw.length;
      return [before, hole(each)];
    }).concat(literal(raw.slice(from)));
    if (!writer.block) {
      return [lose(`shell blocks (${oneLine(node.raw, 40)})`, literal("the output of `")), ...inner, literal("`")];
    }
    const command = inner.map(({ text }) => text).join("");
    const whole = writer.block(command);
    const start = whole.lastIndexOf(command);
    return [spelt(whole.slice(0, start)), ...inner, spelt(whole.slice(start + command.length))];
  };

  const file = ({ path, lines, raw, staysAsTyped }: FileMention): Stretch[] => {
    const inner = path.map((part) => part.kind === "text" ? literal(part.text) : placeholder(part));
    if (!writer.reference) return [lose(`file references (${oneLine(raw, 40)})`, literal("")), ...inner];
    const spelling = writer.reference(inner.map(({ text }) => text).join(""), lines);
    if (staysAsTyped && spelling !== raw) {
      losses.add(`${oneLine(raw, 60)} finds no file, so it would stay in the prompt in another spelling`);
    }
    return [spelt(spelling)];
  };

  const stretches = parts.flatMap((part) =>
    part.kind === "text"
      ? literal(part.text)
      : part.kind === "placeholder"
      ? placeholder(part)
      : part.kind === "block"
      ? block(part)
      : file(part)
  );
  return { stretches, losses: [...losses] };
}

/** The new template, with the escapes that its host has for literal text. */
export function joinStretches(
  stretches: readonly Stretch[],
  { writer, native }: Host,
): { text: string; isLiteral: (at: number) => boolean } {
  const escape = (text: string) =>
    writer.escape?.(text) ?? (native.hasEscape && native.fills ? text.replace(native.fills, "\\$&") : text);
  const texts = stretches.map(({ text, isLiteral }) => isLiteral ? escape(text) : text);
  const marks = texts.map((text, index) => (stretches[index]!.isLiteral ? "1" : "0").repeat(text.length)).join("");
  return { text: texts.join(""), isLiteral: (at) => marks[at] === "1" };
}
