import { join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { type Content, type Performed, readKey } from "../../core/expand/render.ts";
import type { ReadStep } from "../../core/expand/steps.ts";
import { inspectPath, listFolder, systemReason } from "./files.ts";

const BINARY = { problem: "is not UTF-8 text", isBinary: true };
const NEWLINE = 10;

/** Reads in chunks, so that a few lines of a huge file are cheap, and a binary one is given up at once. */
function readLines({ real, lines }: ReadStep, spend: (bytes: number) => void): Content {
  const { from, to } = lines ?? { from: 1, to: Infinity };
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const buffer = new Uint8Array(1 << 18);
  const file = Deno.openSync(real);
  let [text, line, spent] = ["", 1, 0];
  try {
    for (let length; line <= to && (length = file.readSync(buffer)) !== null;) {
      const chunk = buffer.subarray(0, length);
      if (chunk.includes(0)) throw new TypeError();
      const endOfLines = (start: number, last: number): number => {
        for (let at; line <= last && (at = chunk.indexOf(NEWLINE, start)) >= 0; line++) start = at + 1;
        return line <= last ? chunk.length : start;
      };
      const start = endOfLines(0, from - 1);
      const end = lines ? endOfLines(start, to) : length;
      text += decoder.decode(chunk.subarray(start, end), { stream: true });
      spent += end - start;
      spend(end - start);
    }
    return lines && !text ? { problem: `has no line ${from}` } : { text: text + decoder.decode() };
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    spend(-spent);
    return BINARY;
  } finally {
    file.close();
  }
}

function readContent(read: ReadStep, spend: (bytes: number) => void): Content {
  try {
    if (!read.isFolder) return readLines(read, spend);
    const isFolder = (name: string) => inspectPath(join(read.real, name))?.kind === "folder";
    const entries = listFolder(read.real);
    return {
      text: entries.map(({ name, kind }) =>
        kind === "folder" || (kind === "link" && isFolder(name)) ? `${name}/` : name
      ).join("\n"),
    };
  } catch (error) {
    if (error instanceof Failure) throw error;
    return { problem: `cannot be read: ${systemReason(error)}` };
  }
}

export function readContents(reads: readonly ReadStep[], spend: (bytes: number) => void): Performed["contents"] {
  const contents = new Map<string, Content>();
  for (const read of reads) if (!contents.has(readKey(read))) contents.set(readKey(read), readContent(read, spend));
  return contents;
}
