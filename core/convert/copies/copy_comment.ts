// The comment at the start of a copy is stored data: docs/convert.md has its format, which must stay readable.
import { type Asking, checksum } from "../../base/questions.ts";
import { normalise } from "../../base/source.ts";
import { GENERATED_MARK } from "../../catalog/read/generated.ts";

/** What the call that made a copy asked for. */
export interface Batch {
  /** `all`, `name`, or the path that the call gave. */
  readonly of: string;
  /** The host of `--from`. */
  readonly from: string | null;
  /** Set if the name that the call gave is a plugin's, to that name. */
  readonly plugin?: string;
}

export function isPathBatch(batch: Batch | null | undefined): batch is Batch & { of: `${string}/${string}` } {
  return /[\\/]/.test(batch?.of ?? "");
}

/** Whether a call asked for more than some commands by name, so that a new command may belong to its batch. */
export function isOpenBatch({ of, plugin }: Batch): boolean {
  return of !== "name" || Boolean(plugin);
}

export function kindOf(isLive: boolean, hasLosses: boolean): string {
  if (isLive) return hasLosses ? "live-lossy" : "live";
  return hasLosses ? "lossy" : "exact";
}

export const isLiveKind = (kind?: string): boolean => kind === "live" || kind === "live-lossy";
export const isLossyKind = (kind?: string): boolean => kind === "lossy" || kind === "live-lossy";

/** What slash wrote, as the lines after the comment's first give it. Before 0.3 there was only the first line. */
export interface CopyRecord {
  /** The id of the host that the copy is for. */
  readonly host: string;
  /** As `kindOf` gives it. */
  readonly kind: string;
  readonly batch: Batch | null;
  /** The names of the original that the copy does not answer to. */
  readonly formerNames: readonly string[];
  /** The checksum of the copy without these lines. */
  readonly sum: string;
  /** The checksum of each other file and link in a skill's folder, by its path from there. */
  readonly files: ReadonlyMap<string, string>;
  /** Whether a merge has left the lines of two branches here. */
  readonly hasConflict?: boolean;
}

const HEADER_START = "---\n";
const FIRST_LINE_START = `${GENERATED_MARK} from `;
const RECORD_LINE_START = "# slash: ";
/** Two branches that change one original both change its copy's checksum, so git leaves these lines in the record. */
const CONFLICT_MARKER = /^([<|=>])\1{6,}( |$)/;

/** Keeps a file's name on one line, and free of spaces. Some hosts end the front matter at any `---`. */
function encodeName(name: string): string {
  return encodeURI(name).replace(/[&+]|(?<=-)-/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

/** The offset of the end of the line that starts at an offset. */
function lineEnd(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

/** Where the comment's first line lies. That is line 1 of a TOML file, and line 2 of a Markdown file. */
function firstLineIn(text: string): { start: number; end: number } {
  const start = text.startsWith(HEADER_START) ? HEADER_START.length : 0;
  return { start, end: lineEnd(text, start) };
}

export function firstCommentLine(original: string): string {
  return `${FIRST_LINE_START}${original}\n`;
}

/** The original that the comment names, as users see it. Empty if there is no comment. */
export function originalIn(text: string): string {
  const { start, end } = firstLineIn(text);
  const line = text.slice(start, end);
  return line.startsWith(FIRST_LINE_START) ? line.slice(FIRST_LINE_START.length) : "";
}

export function textChecksum(text: string): Asking<string> {
  return checksum(normalise(text));
}

/** Adds the record to a copy that has only the first line of its comment. */
export function withRecord(text: string, { host, kind, batch, formerNames, sum, files }: CopyRecord): string {
  const { end } = firstLineIn(text);
  const fileLines = Array.from(files, ([name, fileSum]) => `file=${encodeName(name)} sum=${fileSum}`);
  const optional = [
    ["of", batch?.of],
    ["from", batch?.from],
    ["plugin", batch?.plugin],
    ...formerNames.map((name) => ["was", name]),
  ];
  const fields = optional.map(([key, value]) => value ? ` ${key}=${encodeName(value)}` : "").join("");
  const record = [`for=${host} kind=${kind} sum=${sum}${fields}`, ...fileLines].map((line) => RECORD_LINE_START + line);
  return [text.slice(0, end), ...record].join("\n") + text.slice(end);
}

function batchIn(fields: URLSearchParams): Batch | null {
  if (!fields.has("of")) return null;
  return { of: fields.get("of")!, from: fields.get("from"), plugin: fields.get("plugin") ?? undefined };
}

/** Takes the record out of a copy's text. The record is null if the copy has none. */
export function readCopyRecord(text: string): { record: CopyRecord | null; rest: string } {
  const start = firstLineIn(text).end;
  const recordLines: string[] = [];
  let end = start;
  while (end < text.length) {
    const line = text.slice(end + 1, lineEnd(text, end + 1));
    if (!line.startsWith(RECORD_LINE_START) && !CONFLICT_MARKER.test(line)) break;
    recordLines.push(line);
    end += line.length + 1;
  }
  const rest = text.slice(0, start) + text.slice(end);
  const lines = recordLines.map((line) => new URLSearchParams(line.replaceAll(" ", "&")));
  const own = lines.find((fields) => fields.has("for"));
  if (!own) return { record: null, rest };
  const fileLines = lines.filter((fields) => fields.has("file"));
  const files = new Map(fileLines.map((fields) => [fields.get("file")!, fields.get("sum") ?? ""]));
  const record = {
    host: own.get("for")!,
    kind: own.get("kind") ?? "",
    batch: batchIn(own),
    formerNames: own.getAll("was"),
    sum: own.get("sum") ?? "",
    files,
    hasConflict: recordLines.some((line) => CONFLICT_MARKER.test(line)),
  };
  return { record, rest };
}
