import type { Asking } from "../../base/questions.ts";
import { portableText, tryReference } from "../../expand/references/plan_reference.ts";
import { readsOf } from "../../expand/steps.ts";
import type { Entry } from "../../model/entry.ts";
import type { WriterSpec } from "../../model/writer_spec.ts";
import { type LineRange, splitRange } from "../../template/reference_path.ts";
import {
  type Block,
  isFixed,
  type Placeholder,
  rangeOf,
  type Reference,
  type Slot,
  type Template,
  type Text,
} from "../../template/template.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A reference to a file, free of any host's spelling. */
export interface FileMention {
  readonly kind: "file";
  readonly raw: string;
  readonly at: number;
  readonly style: Reference["style"];
  readonly path: readonly (Text | Placeholder)[];
  readonly lines: LineRange | null;
  /** What goes into the prompt if the path is a folder. That differs from host to host. */
  readonly folder: "entries" | "contents" | null;
  /** The real paths of the files that are read at present. There are none if the path has a placeholder. */
  readonly reads: readonly string[];
  /** Set if the path names no file at present, so that the reference's spelling becomes a part of the prompt. */
  readonly staysAsTyped?: boolean;
}

/** A piece of a template, in terms that mean the same in every host. */
export type Part = Text | Placeholder | Block | FileMention;

/** Takes the range of lines, as in `@a.txt#L1-2`, off the end of a reference's path. */
function mentionOf(reference: Reference): FileMention {
  const { raw, at, style } = reference;
  const path = reference.path.map((part) =>
    part.kind === "text" ? { ...part, text: portableText(part.text, reference) } : part
  );
  const mention: FileMention = { kind: "file", raw, at, style, path, lines: null, folder: null, reads: [] };
  const last = path.at(-1);
  if (last?.kind !== "text" || style === "brace") return mention;
  const range = splitRange(last.text, style === "bracket");
  if (!range) return mention;
  return { ...mention, path: path.with(-1, { kind: "text", text: range.path }), lines: range.lines };
}

/** Whether a path starts in the home folder or is hidden. Such a file may be missing here, and exist for a teammate. */
export function mayBePersonal(path: string): boolean {
  return /^(?:~[\\/]|\$\{?HOME\b|\.[a-z])/i.test(path);
}

function* partOfReference(reference: Reference, template: Template, entry: Entry, workspace: Workspace): Asking<Part> {
  const mention = mentionOf(reference);
  if (!isFixed(reference)) return mention;
  const { pieces, warnings } = yield* tryReference(reference, template, entry.trustScope, workspace);
  const [read] = readsOf(pieces);
  const reads = readsOf(pieces).map(({ real }) => real);
  // A word such as `@someone` reads nothing and gives no warning, and so is plain text.
  const isWord = pieces.length === 1 && !read && !warnings.length && !mayBePersonal(reference.raw.slice(1));
  if (isWord) return { kind: "text", text: reference.raw };
  if (read?.isFolder) return { ...mention, reads, folder: "entries" };
  return { ...mention, reads, staysAsTyped: !read, folder: pieces.length > 1 ? "contents" : null };
}

/**
 * The parts that the author wrote, without what slash puts before them, such as the line that names a skill's folder.
 */
export function* partsOf(template: Template, entry: Entry, workspace: Workspace): Asking<Part[]> {
  const parts: Part[] = [];
  for (const node of template.nodes.slice(template.preambleNodeCount ?? 0)) {
    if (node.kind === "handlebars") parts.push({ kind: "text", text: node.raw });
    else if (node.kind === "reference") parts.push(yield* partOfReference(node, template, entry, workspace));
    else parts.push(node);
  }
  return parts;
}

function withSlots(parts: readonly Part[], change: (slot: Slot) => Slot): Part[] {
  return parts.map((part) => part.kind === "placeholder" ? { ...part, slot: change(part.slot) } : part);
}

/** Spells a position that takes all the remaining words, as OpenCode's highest does, as the slice that it is. */
export function withRestAsSlice(parts: readonly Part[]): Part[] {
  return withSlots(
    parts,
    (slot) => slot.kind === "position" && slot.rest ? { kind: "slice", index: slot.index, count: Infinity } : slot,
  );
}

/** Spells a slice that runs to the last argument as the position at which it starts. */
export function withSliceAsRest(parts: readonly Part[]): Part[] {
  return withSlots(
    parts,
    (slot) =>
      slot.kind === "slice" && slot.count === Infinity ? { kind: "position", index: slot.index, rest: true } : slot,
  );
}

/**
 * Spells the placeholders that take several words in the way that a host can write. In OpenCode the highest position
 * takes all the remaining words, so a lone `$1` means all the arguments, as a slice from the first to the last does.
 */
export function withSlotsFor({ slice, positions }: WriterSpec, parts: readonly Part[]): Part[] {
  if (slice) return withRestAsSlice(parts);
  return withSlots(parts, (slot) => {
    const range = rangeOf(slot);
    const takesEveryWord = range?.start === 0 && range.end === Infinity;
    const hasSpelling = slot.kind === "all" || (slot.kind === "position" && positions);
    return takesEveryWord && !hasSpelling ? { kind: "all" } : slot;
  });
}
