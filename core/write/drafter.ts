import { Failure } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { oneLine } from "../base/text.ts";
import { GENERATED_MARK } from "../catalog/generated.ts";
import type { Command } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Metadata } from "../model/writer_spec.ts";
import { placeholdersOf } from "../template/template.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import { commandFile, type Preamble } from "./command_file.ts";
import { fileFor } from "./destination.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { type Part, partsOf } from "./parts.ts";
import { type PrintedTemplate, printTemplate } from "./print_template.ts";

/** The text of a copy, and what slash makes of it when it reads it back as the target host's. */
interface ReadBack {
  readonly text: string;
  readonly entry: Entry;
  /** Null if the copy does not parse. */
  readonly command: Command | null;
  readonly parts: readonly Part[];
}

/** A candidate for the copy. */
export interface Draft extends ReadBack {
  /** Whether its template means the same as the original's. */
  readonly isExact: boolean;
  /** What the target host has no syntax for. */
  readonly losses: readonly string[];
}

/** Each round parses the whole copy again. Past these limits the copy stays as it is, and so is not exact. */
const MOST_ESCAPE_ROUNDS = 3;
const MOST_ESCAPES = 500;

/** Puts a backslash before each of the sorted offsets. */
function withBackslashes(text: string, offsets: readonly number[]): string {
  return offsets.reduceRight((result, at) => `${result.slice(0, at)}\\${result.slice(at)}`, text);
}

/** Turns an offset in the result of `withBackslashes` into one in the text that it was given. */
function offsetWithoutBackslashes(at: number, offsets: readonly number[]): number {
  return at - offsets.filter((offset, index) => offset + index < at).length;
}

/** Where each placeholder, block and reference starts. */
function syntaxOffsets(parts: readonly Part[]): number[] {
  return parts.flatMap((part) => {
    if (part.kind === "text") return [];
    if (part.kind === "block") return [part.at, ...placeholdersOf([part]).map(({ at }) => at)];
    return [part.at];
  });
}

/** Drafts the copy of one command for another host. It writes nothing to disk. */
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
    const variants = this.host.writer.positions?.length ?? 0;
    let draft = yield* this.#draft(parts, 0);
    for (let variant = 1; variant < variants && !draft.isExact; variant++) {
      draft = yield* this.#draft(parts, variant);
    }
    return draft;
  }

  *#draft(parts: readonly Part[], variant: number): Asking<Draft> {
    const printed = printTemplate(parts, this.host, variant);
    const copy = yield* this.#escapeUntilLiteral(printed);
    return { ...copy, isExact: fingerprintOf(copy.parts) === fingerprintOf(parts), losses: printed.losses };
  }

  /**
   * Escapes the literal text that reads back as syntax. Escaping one `$1` can change how another reads, so it repeats.
   */
  *#escapeUntilLiteral({ text, isLiteral }: PrintedTemplate): Asking<ReadBack> {
    const leadingSpace = text.length - text.trimStart().length;
    let escapes: number[] = [];
    for (let round = 0;; round++) {
      const copy = yield* this.#readBack(withBackslashes(text, escapes).trim());
      const misread = syntaxOffsets(copy.parts)
        .map((at) => offsetWithoutBackslashes(at + leadingSpace, escapes))
        .filter((at) => isLiteral(at) && !escapes.includes(at));
      const isAtLimit = round === MOST_ESCAPE_ROUNDS || misread.length + escapes.length > MOST_ESCAPES;
      // A host that fills nothing would send the backslashes to the model.
      if (!misread.length || isAtLimit || !this.host.writer.all) return copy;
      escapes = [...escapes, ...misread].sort((a, b) => a - b);
    }
  }

  *#readBack(template: string): Asking<ReadBack> {
    const { original, metadata, keptKeys, host, place, workspace } = this;
    const { trustScope } = place;
    const { path, name } = fileFor(metadata.name, place);
    const source = showPath(workspace, trustScope, path);
    const comment = `${GENERATED_MARK} from ${oneLine(original.source)}\n`;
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
