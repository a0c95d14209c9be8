import { dirname } from "node:path";
import { inspectPath } from "../../fs/files.ts";

/** What `Bun.file` returns. The methods are properties, so that they also work when taken off the object. */
export class BunFile {
  constructor(readonly name: string | URL) {}

  get size(): number {
    return inspectPath(String(this.name)) ? Deno.statSync(this.name).size : 0;
  }

  get lastModified(): number {
    return Deno.statSync(this.name).mtime?.getTime() ?? 0;
  }

  exists = (): Promise<boolean> => Deno.stat(this.name).then((info) => !info.isDirectory, () => false);
  bytes = (): Promise<Uint8Array> => Deno.readFile(this.name);
  arrayBuffer = async (): Promise<ArrayBufferLike> => (await this.bytes()).buffer;
  text = async (): Promise<string> => new TextDecoder().decode(await this.bytes());
  json = async (): Promise<unknown> => JSON.parse(await this.text());
  stream = (): ReadableStream => Deno.openSync(this.name).readable;
  stat = (): Promise<unknown> => import("node:fs/promises").then((fs) => fs.stat(this.name));
  write = (data: unknown): Promise<number> => writeFile(this, data);
  delete = (): Promise<void> => Deno.remove(this.name);
  unlink = this.delete;
  toString = (): string => String(this.name);
}

/** The bytes of anything that Bun takes as data: a string, a buffer, a blob, a stream, a response or a file. */
export async function bytesOf(data: unknown): Promise<Uint8Array> {
  if (data instanceof BunFile) return await data.bytes();
  const response = data instanceof Response ? data : new Response(data as BodyInit);
  return new Uint8Array(await response.arrayBuffer());
}

/** `Bun.write`. It creates the file's folder if need be, and returns the number of bytes written. */
export async function writeFile(target: string | URL | BunFile, data: unknown): Promise<number> {
  const path = target instanceof BunFile ? target.name : target;
  const bytes = await bytesOf(data);
  const folder = typeof path === "string" ? dirname(path) : new URL(".", path);
  await Deno.mkdir(folder, { recursive: true });
  await Deno.writeFile(path, bytes);
  return bytes.length;
}
