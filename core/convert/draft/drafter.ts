import { Failure } from "../../base/failure.ts";
import type { Asking } from "../../base/questions.ts";
import { lastAtMost } from "../../base/source.ts";
import { oneLine } from "../../base/text.ts";
import type { Command } from "../../model/command.ts";
import { type Entry, recordedSource } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { Place } from "../../model/place.ts";
import type { Metadata } from "../../model/writer_spec.ts";
import { placeholdersOf } from "../../template/template.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import { firstCommentLine } from "../copies/copy_comment.ts";
import { fileFor, forSkills } from "../destination.ts";
import { commandFile, type Preamble } from "./command_file.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { describeBreaks, describeSpaces, type Escape, withMarks } from "./marks.ts";
import { mayNameFile, mentionsInHost, namesFile, readsMore, runsInHost } from "./overreach.ts";
import { type Part, partsOf, withRestAsSlice, withSliceAsRest } from "./parts.ts";
import { type Effect, type PrintedTemplate, printTemplate } from "./print_template.ts";

/** The text of a copy, and what slash makes of it when it reads it back as the target host's. */
interface ReadBack {
  readonly text: string;
  readonly entry: Entry;
  /** Null if the copy does not parse. */
  readonly command: Command | null;
  readonly parts: readonly Part[];
}

/** A copy whose literal text is escaped. */
interface Escaped extends ReadBack {
  readonly template: string;
  readonly escapes: readonly Escape[];
  /** Turns an offset in `template` into one in the printed text, which has no escapes yet. */
  readonly printedOffset: (at: number) => number;
}

/** A candidate for the copy. */
interface Draft extends ReadBack {
  /** Whether the copy's template means the same as the original's. */
  readonly isExact: boolean;
  /** What the target host has no syntax for. */
  readonly losses: readonly string[];
}

/** Each round parses the whole copy again. Past these limits the copy stays as it is, and so is not exact. */
const MOST_ESCAPE_ROUNDS = 3;
const MOST_ESCAPES = 500;
/** A copy that still runs or reads too much after this many corrections is refused. */
const MOST_CORRECTIONS = 12;
/** A path with no `#` or punctuation, over which hosts differ. */
const PLAIN_PATH = /^[\w./~$-]+$/;

/** The offset of the character that a break must follow, so that a block or reference is none. */
function openerOf({ at, raw }: Effect): number {
  // In a fence, it is the last backtick before the `!`.
  return at + Math.max(0, raw.search(/[^`]/) - 1);
}

/** The block or reference that is printed at an offset, if one is. */
function effectAt({ effects }: PrintedTemplate, starts: readonly number[], at: number) {
  const effect = effects[lastAtMost(starts, at)];
  return effect && effect.at <= at && at < effect.end ? effect : undefined;
}

/** The blocks and references that the copy does not read back as they were printed, or by which it reads more. */
function misreadEffects({ effects }: PrintedTemplate, { parts, entry, printedOffset }: Escaped): Effect[] {
  const readBack = new Map(parts.flatMap((part) => part.kind === "text" ? [] : [[printedOffset(part.at), part]]));
  const misread = effects.filter(({ part, at, end }) => {
    const copy = readBack.get(at);
    if (copy?.kind !== part.kind || printedOffset(copy.at + copy.raw.length - 1) !== end - 1) return true;
    return copy.kind === "file" && part.kind === "file" && readsMore(copy, part, Boolean(entry.definition.isSkill));
  });
  return misread.map(({ part }) => part);
}

/** Each placeholder, block and reference, with the placeholders in blocks. */
function syntaxIn(parts: readonly Part[]): Escape[] {
  return parts.flatMap((part): Escape[] => {
    if (part.kind === "text") return [];
    return part.kind === "block" ? [part, ...placeholdersOf([part])] : [part];
  });
}

/** Drafts the copy of one command for another host, in memory. */
export class Drafter {
  constructor(
    private readonly original: Entry,
    private readonly metadata: Metadata,
    private readonly keptKeys: Preamble,
    private readonly host: Host,
    private readonly place: Place,
    private readonly workspace: Workspace,
  ) {}

  /** Tries each of the host's ways to spell a position, and returns the first exact draft, or else the last. */
  *bestDraft(parts: readonly Part[]): Asking<Draft> {
    // A host whose highest position takes all the remaining words can say some slices by that position.
    if (!this.host.writer.slice && parts.some((part) => part.kind === "placeholder" && part.slot.kind === "slice")) {
      const byPosition = yield* this.#draft(withSliceAsRest(parts), 0);
      if (fingerprintOf(withRestAsSlice(byPosition.parts)) === fingerprintOf(parts)) return byPosition;
    }
    const variants = this.host.writer.positions?.length ?? 0;
    let draft = yield* this.#draft(parts, 0);
    for (let variant = 1; variant < variants && !draft.isExact; variant++) {
      draft = yield* this.#draft(parts, variant);
    }
    return draft;
  }

  /**
   * Drafts a copy that runs and reads nothing but what the original does. Text that the host would act on is broken
   * up, and a block or reference that it would misread is put in words. Either can change how the rest reads.
   */
  *#draft(parts: readonly Part[], variant: number): Asking<Draft> {
    const { title } = this.host;
    const worded = new Set<Effect>();
    const breaks = new Set<number>();
    for (let round = 0; round <= MOST_CORRECTIONS; round++) {
      const printed = printTemplate(parts, this.host, { variant, worded });
      const copy = yield* this.#escapeUntilLiteral(printed, breaks);
      const starts = printed.effects.map(({ at }) => at);
      const strays = yield* this.#strayOpeners(copy, printed);
      const inText = strays.filter((at) => !effectAt(printed, starts, at));
      if (inText.length) {
        for (const at of inText) breaks.add(at);
        continue;
      }
      const misread = [...strays.map((at) => effectAt(printed, starts, at)!.part), ...misreadEffects(printed, copy)];
      if (misread.length) {
        for (const part of misread) worded.add(part);
        breaks.clear();
        continue;
      }
      const isExact = fingerprintOf(copy.parts) === fingerprintOf(parts);
      const spaced = describeSpaces(printed.text, copy.escapes, this.host);
      return {
        ...copy,
        isExact,
        losses: [...printed.losses, ...describeBreaks(printed.text, breaks, title), ...spaced],
      };
    }
    throw new Failure(`${title} would take its text for shell blocks or references, however it is written`);
  }

  /** The offsets in the printed text at which slash or the real host would start a block or reference that is none. */
  *#strayOpeners({ template, parts, command, printedOffset }: Escaped, printed: PrintedTemplate): Asking<number[]> {
    const { original, host, place, workspace } = this;
    const starts = printed.effects.map(({ at }) => at);
    const isStray = (offset: number): boolean => {
      const at = printedOffset(offset);
      const effect = effectAt(printed, starts, at);
      const isInPath = effect?.part.kind === "file" && at > effect.at;
      return isInPath || printed.isLiteral(at);
    };
    const inSlash = parts.flatMap((part) => part.kind === "block" || part.kind === "file" ? [openerOf(part)] : []);
    // In its own host, a copy's text is no more of a risk than the original's.
    if (original.host.id === host.id) return inSlash.filter(isStray).map(printedOffset);
    const offsets = [...inSlash, ...runsInHost(template, host)].filter(isStray);

    // What the original's own host reads, as in fenced code, the copy's may read too.
    const ownHost = original.definition.isSkill ? forSkills(original.host) : original.host;
    const readAlready = new Set(mentionsInHost(original.definition.text ?? "", ownHost).map(({ raw }) => raw));
    for (const { at, raw } of mentionsInHost(template, host)) {
      if (readAlready.has(raw) && PLAIN_PATH.test(raw)) continue;
      const part = effectAt(printed, starts, printedOffset(at))?.part;
      const readsNothing = isStray(at) || (part?.kind === "file" && part.staysAsTyped);
      // A reference that never closes keeps the whole copy from being read.
      const isRisk = isStray(at) && (!command || mayNameFile(raw));
      if (isRisk || (readsNothing && (yield* namesFile(raw, place.trustScope.root, workspace.home)))) offsets.push(at);
    }
    return offsets.map(printedOffset).sort((a, b) => a - b);
  }

  /**
   * Escapes the literal text that reads back as syntax. Escaping one `$1` can change how another reads, so this repeats.
   */
  *#escapeUntilLiteral({ text, isLiteral }: PrintedTemplate, breaks: ReadonlySet<number>): Asking<Escaped> {
    const leadingSpace = text.length - text.trimStart().length;
    let escapes: Escape[] = [];
    for (let round = 0;; round++) {
      const { marked, offsetBefore } = withMarks(text, escapes, breaks, this.host);
      const template = marked.trim();
      const printedOffset = (at: number) => offsetBefore(at + leadingSpace);
      const copy = yield* this.#readBack(template);
      const misread = syntaxIn(copy.parts).map(({ at, raw }) => ({ at: printedOffset(at), raw }))
        .filter(({ at }) => isLiteral(at) && !escapes.some((escape) => escape.at === at));
      const isAtLimit = round === MOST_ESCAPE_ROUNDS || misread.length + escapes.length > MOST_ESCAPES;
      // A host that fills nothing would send the backslashes to the model.
      if (!misread.length || isAtLimit || !this.host.writer.all) return { ...copy, template, escapes, printedOffset };
      escapes = [...escapes, ...misread];
    }
  }

  *#readBack(template: string): Asking<ReadBack> {
    const { original, metadata, keptKeys, host, place, workspace } = this;
    const { trustScope } = place;
    const { path, name } = fileFor(metadata.name, place);
    const source = showPath(workspace, trustScope, path);
    const comment = firstCommentLine(oneLine(recordedSource(original)));
    const text = yield* commandFile(host, metadata, template, { ...keptKeys, text: comment + keptKeys.text });

    const { definitions } = yield* place.read({ path, source, trustScope, text }, name, workspace);
    const entry = { ...original, definition: definitions[0]!, host, trustScope, path, source };
    try {
      const command = yield* entry.definition.open();
      const parts = yield* partsOf(command.template, entry, workspace);
      return { text, entry, command, parts };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return { text, entry, command: null, parts: [] };
    }
  }
}
