import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { inspectPath } from "../../fs/files.ts";
import { propertiesOf } from "../user_values.ts";
import { refuse, refuseMembers, refuseOptions } from "./refuse.ts";

/** What Bun gives as `lastModified` for a file that does not exist. */
const NO_TIME = 2 ** 52 - 1;

interface WriteOptions {
  readonly createPath?: boolean;
}

function pathOf(given: unknown): string {
  if (given instanceof URL) return fileURLToPath(given);
  if (typeof given === "string") return given;
  if (typeof given === "number") refuse("Bun.file with a file descriptor");
  // A member that slash lacks, such as `Bun.stdout`, throws its own error when it is turned into text.
  throw new TypeError(`expected the path of a file, and got ${given}`);
}

async function deleteFile(path: string): Promise<void> {
  // Deno would remove an empty folder too.
  if ((await Deno.lstat(path)).isDirectory) throw Object.assign(new Error(`${path} is a folder`), { code: "EISDIR" });
  await Deno.remove(path);
}

/** What `Bun.file` returns. The methods are properties, so that they also work when taken off the object. */
export class BunFile {
  readonly name: string;

  constructor(path: unknown) {
    this.name = pathOf(path);
  }

  get size(): number {
    return inspectPath(this.name) ? Deno.statSync(this.name).size : 0;
  }

  get lastModified(): number {
    return inspectPath(this.name) ? Number(Deno.statSync(this.name).mtime) : NO_TIME;
  }

  exists = (): Promise<boolean> => Deno.stat(this.name).then((info) => !info.isDirectory, () => false);
  bytes = (): Promise<Uint8Array> => Deno.readFile(this.name);
  arrayBuffer = async (): Promise<ArrayBufferLike> => (await this.bytes()).buffer;
  text = async (): Promise<string> => new TextDecoder().decode(await this.bytes());
  json = async (): Promise<unknown> => JSON.parse(await this.text());
  stream = (): ReadableStream => Deno.openSync(this.name).readable;
  stat = (): Promise<unknown> => import("node:fs/promises").then((fs) => fs.stat(this.name));
  write = (data: unknown, options?: WriteOptions): Promise<number> => writeFile(this, data, options);
  delete = (): Promise<void> => deleteFile(this.name);
  unlink = this.delete;
  /** `Response`, `Blob` and `FormData` turn what they do not know into text, and would send that for the content. */
  toString = (): string => refuse("using Bun.file() as a Blob");
}

refuseMembers(BunFile.prototype, "Bun.file()", ["type", "slice", "writer", "formData", "image"]);

/** The bytes of a buffer, or of any other value as text. */
export function bytesOfValue(data: unknown): Uint8Array {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer || data instanceof SharedArrayBuffer) return new Uint8Array(data);
  return Buffer.from(String(data));
}

async function readAll(source: Response | Request | Blob): Promise<Uint8Array> {
  return new Uint8Array(await source.arrayBuffer());
}

function isAsyncIterable(value: unknown): boolean {
  return Symbol.asyncIterator in propertiesOf(value);
}

/** The bytes of anything that Bun takes as data. They come at once, unless they must first be read. */
export function bytesOf(data: unknown): Uint8Array | Promise<Uint8Array> {
  if (data instanceof BunFile) return data.bytes();
  if (data instanceof Response || data instanceof Request || data instanceof Blob) return readAll(data);
  if (data instanceof ReadableStream) return readAll(new Response(data));
  if (Array.isArray(data)) return Promise.all(data.map(bytesOf)).then((parts) => Buffer.concat(parts));
  if (isAsyncIterable(data)) refuse("an async iterable as data for Bun");
  return bytesOfValue(data);
}

/** `Bun.write`. It creates the file's folder if need be, and returns the number of bytes written. */
export async function writeFile(target: unknown, data: unknown, options: WriteOptions = {}): Promise<number> {
  const path = target instanceof BunFile ? target.name : pathOf(target);
  if (data === undefined || data === null) throw new TypeError(`Bun.write needs data to write, and got ${data}`);
  // Bun heeds `mode` only when it copies a file.
  if (data instanceof BunFile) refuseOptions(options, "Bun.write", ["mode"]);
  // As in Bun, text is on disk when the call returns, which code that forgets to wait relies on.
  const pending = bytesOf(data);
  const bytes = pending instanceof Promise ? await pending : pending;
  if (options.createPath ?? true) Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeFileSync(path, bytes);
  return bytes.length;
}
