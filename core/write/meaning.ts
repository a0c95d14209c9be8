import { dirname } from "node:path";
import { type Asking, list } from "../base/questions.ts";
import { tryReference } from "../expand/plan_reference.ts";
import { readsOf } from "../expand/steps.ts";
import type { Entry } from "../model/entry.ts";
import { type LineRange, splitRange } from "../template/reference_path.ts";
import {
  type Block,
  isFixed,
  type Placeholder,
  type Reference,
  type Template,
  type Text,
} from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A reference, free of any host's spelling. */
export interface FileMention {
  readonly kind: "file";
  readonly raw: string;
  readonly at: number;
  readonly path: readonly (Text | Placeholder)[];
  readonly lines: LineRange | null;
  /** What a folder gives, where the path is one: that differs from host to host. */
  readonly folder: "entries" | "contents" | null;
  /** It reads nothing now, so its spelling is a part of the prompt. */
  readonly staysAsTyped?: boolean;
}

/** What a template means, in terms that hold in every host. */
export type Part = Text | Placeholder | Block | FileMention;

function* partOf(reference: Reference, template: Template, entry: Entry, workspace: Workspace): Asking<Part> {
  const { raw, at, style } = reference;
  const last = reference.path.at(-1);
  const range = last?.kind === "text" && style !== "brace" ? splitRange(last.text, style === "bracket") : null;
  const path = range ? reference.path.with(-1, { kind: "text", text: range.path }) : reference.path;
  const mention = { kind: "file", raw, at, path, lines: range?.lines ?? null, folder: null } as const;
  if (!isFixed(reference)) return mention;
  const { pieces, warnings } = yield* tryReference(reference, template, entry.trustScope, workspace);
  const [read] = readsOf(pieces);
  // `@someone` is no file.
  if (pieces.length === 1 && !read && !warnings.length) return { kind: "text", text: raw };
  return {
    ...mention,
    staysAsTyped: !read,
    folder: read?.isFolder ? "entries" : pieces.length > 1 ? "contents" : null,
  };
}

export function* partsOf(template: Template, entry: Entry, workspace: Workspace): Asking<Part[]> {
  const parts: Part[] = [];
  for (const node of template.nodes.slice(template.opening ?? 0)) {
    if (node.kind === "handlebars") parts.push({ kind: "text", text: node.raw });
    else parts.push(node.kind === "reference" ? yield* partOf(node, template, entry, workspace) : node);
  }
  return parts;
}

/** Whether a skill has files beside it, which its text may name from its own folder. */
export function* hasOwnFiles({ opening }: Template, { path }: Entry): Asking<boolean> {
  return Boolean(opening) && (yield* list(dirname(path))).length > 1;
}

/** OpenCode's `$1`, where it is the highest, takes every word, which a host without positions can say too. */
export function withoutLonePosition(parts: readonly Part[]): Part[] {
  return parts.map((part) =>
    part.kind === "placeholder" && part.slot.kind === "position" && part.slot.index === 0 && part.slot.rest
      ? { ...part, slot: { kind: "all" } }
      : part
  );
}

function slotFingerprint({ slot, raw }: Placeholder): string {
  const which = slot.kind === "position"
    ? slot.index
    : slot.kind === "named"
    ? slot.name
    : slot.kind === "value"
    ? slot.meaning === "root" || raw
    : "";
  return `\0${slot.kind} ${which}\0`;
}

function blockFingerprint({ script, argumentUses }: Block): string {
  const parts = script.map((part) => {
    if (typeof part === "string") return part;
    const { placeholder: { slot }, quoting } = part;
    const isOneWord = slot.kind === "all" &&
      (/^(word|double|single)$/.test(quoting) || (quoting === "words" && slot.oneWord));
    return isOneWord ? "\0one word\0" : `${slotFingerprint(part.placeholder)}${quoting}\0`;
  });
  // All the arguments as one word are the same, whichever quotes made them that.
  return `\0run ${argumentUses.length}\0${
    parts.join("").replace(/["']{0,3}\0one word\0["']{0,3}/g, "\0one word\0")
  }\0end\0`;
}

/** Equal for two templates that make the same plan from the arguments that they name. */
export function fingerprintOf(parts: readonly Part[]): string {
  const signature = (part: Part): string => {
    if (part.kind === "text") return part.text;
    if (part.kind === "placeholder") return slotFingerprint(part);
    if (part.kind === "block") return blockFingerprint(part);
    return `\0read ${JSON.stringify([part.lines, part.folder])}\0${part.path.map(signature).join("")}\0end\0`;
  };
  return parts.map(signature).join("").trim();
}
