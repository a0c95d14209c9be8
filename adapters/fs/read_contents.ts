import { join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { type Content, type Performed, promptBudget, readKey } from "../../core/expand/render.ts";
import type { ReadStep } from "../../core/expand/steps.ts";
import type { LineRange } from "../../core/template/reference_path.ts";
import { inspectPath, listFolder, systemReason } from "./files.ts";

const BINARY = { problem: "is not UTF-8 text", isBinary: true };
const NEWLINE = 10;
const CHUNK_BYTES = 256 * 1024;

/** Counts bytes towards the prompt's limit, and throws past it. A negative count gives bytes back. */
type Spend = (bytes: number) => void;

/** Picks a range of lines out of a file's chunks, which it must be given in order. */
class LineSelector {
  private line = 1;

  constructor(private readonly range: LineRange) {}

  get isDone(): boolean {
    return this.line > this.range.to;
  }

  /** The part of the next chunk that lies in the range. */
  select(chunk: Uint8Array): Uint8Array {
    const start = this.skipThrough(this.range.from - 1, chunk, 0);
    const end = this.skipThrough(this.range.to, chunk, start);
    return chunk.subarray(start, end);
  }

  /** Moves past the end of `lastLine`, or to the end of the chunk if that comes first, and returns the offset there. */
  private skipThrough(lastLine: number, chunk: Uint8Array, start: number): number {
    let offset = start;
    while (this.line <= lastLine) {
      const newline = chunk.indexOf(NEWLINE, offset);
      if (newline < 0) return chunk.length;
      offset = newline + 1;
      this.line++;
    }
    return offset;
  }
}

/** Reads in chunks, so that a few lines of a huge file are cheap, and a binary file is given up at once. */
function readFile({ real, lines }: ReadStep, spend: Spend): Content {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const buffer = new Uint8Array(CHUNK_BYTES);
  const selector = lines ? new LineSelector(lines) : null;
  const file = Deno.openSync(real);
  let text = "";
  let spent = 0;
  try {
    while (!selector?.isDone) {
      const length = file.readSync(buffer);
      if (length === null) break;
      const chunk = buffer.subarray(0, length);
      if (chunk.includes(0)) throw new TypeError("the file has a NUL byte");
      const wanted = selector ? selector.select(chunk) : chunk;
      text += decoder.decode(wanted, { stream: true });
      spent += wanted.length;
      spend(wanted.length);
    }
    if (lines && !text) return { problem: `has no line ${lines.from}` };
    return { text: text + decoder.decode() };
  } catch (error) {
    // The decoder also throws a TypeError, for bytes that are not UTF-8.
    if (!(error instanceof TypeError)) throw error;
    spend(-spent);
    return BINARY;
  } finally {
    file.close();
  }
}

/** Lists a folder with one name on each line. A folder in it, or a link to one, ends in a slash. */
function readFolder(path: string): Content {
  const names = listFolder(path).map(({ name, kind }) => {
    const targetKind = kind === "link" ? inspectPath(join(path, name))?.kind : kind;
    return targetKind === "folder" ? `${name}/` : name;
  });
  return { text: names.join("\n") };
}

function readContent(read: ReadStep, spend: Spend): Content {
  try {
    return read.isFolder ? readFolder(read.real) : readFile(read, spend);
  } catch (error) {
    if (error instanceof Failure) throw error;
    return { problem: `cannot be read: ${systemReason(error)}` };
  }
}

/** Performs the reads of a plan. A file that is named several times is read once. */
export function readContents(reads: readonly ReadStep[], bytesLeft: number): Performed["contents"] {
  const spend = promptBudget(bytesLeft);
  const contents = new Map<string, Content>();
  for (const read of reads) {
    const key = readKey(read);
    if (!contents.has(key)) contents.set(key, readContent(read, spend));
  }
  return contents;
}
