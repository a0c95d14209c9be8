// At each start Deno 1.41 reads and hashes every embedded module, at some 4 ms a megabyte, and resolves each import as a
// URL. So a bundle's chunks go into the executable as plain data, each as a function of its imports, and the one embedded
// module is a loader that reads a chunk when it is first imported.
import { basename, dirname, join } from "node:path";
import { type Chunk, type ModuleId, toChunk } from "./to_chunk.ts";

/** A stretch of the executable that holds one or more chunks. */
type Extent = readonly [offset: number, length: number];

/** The source of the loader. `extents` says, for each chunk, which stretch of the executable holds it. */
function loaderSource(extents: readonly Extent[], entry: number): string {
  return `
import { createRequire } from "node:module";
const extents = ${JSON.stringify(extents)};
const chunks = {};
const modules = [];
const require = createRequire("/");
const executable = Deno.openSync("/proc/self/exe");
const evaluateGlobally = eval;
function readChunks([offset, length]) {
  const bytes = new Uint8Array(length);
  executable.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < length) filled += executable.readSync(bytes.subarray(filled));
  return evaluateGlobally(new TextDecoder().decode(bytes));
}
function load(id) {
  if (typeof id === "string") return require(id);
  if (!chunks[id]) Object.assign(chunks, readChunks(extents[id]));
  const [imports, run] = chunks[id];
  modules[id] ??= run(importLater, { url: import.meta.url }, imports.map(load));
  return modules[id];
}
const importLater = async (id) => load(id);
load(${entry});
`;
}

/** Sorts the chunks into groups that are read together: one for all that every start needs, and one for each other. */
function groupChunks(chunks: readonly Chunk[], entry: number): number[][] {
  // The loop also reaches the chunks that it adds.
  const atStart = new Set([entry]);
  for (const id of atStart) {
    for (const imported of chunks[id]!.imports) {
      if (typeof imported === "number") atStart.add(imported);
    }
  }
  const others = [...chunks.keys()].filter((id) => !atStart.has(id));
  return [[...atStart], ...others.map((id) => [id])];
}

/** Appends a group of chunks to a file, as the source of an object that has them by their numbers. */
function appendGroup(path: string, group: readonly number[], chunks: readonly Chunk[]): Extent {
  const members = group.map((id) => {
    const { imports, code } = chunks[id]!;
    return `${id}:[${JSON.stringify(imports)},${code}]`;
  });
  const bytes = new TextEncoder().encode(`({${members.join(",")}})`);
  const offset = Deno.statSync(path).size;
  Deno.writeFileSync(path, bytes, { append: true });
  return [offset, bytes.length];
}

/** Packs the bundle of `entry`. Returns the paths of the loader to compile, and of a copy of `runtime` with the chunks. */
export function pack(entry: string, runtime: string): { loader: string; runtime: string } {
  const folder = dirname(entry);
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();
  const idOf = (specifier: string): ModuleId =>
    specifier.startsWith("./") ? names.indexOf(specifier.slice("./".length)) : specifier;
  const chunks = names.map((name) => toChunk(Deno.readTextFileSync(join(folder, name)), idOf));
  const entryId = names.indexOf(basename(entry));

  const packed = { loader: join(folder, "loader.js"), runtime: join(folder, "runtime") };
  Deno.copyFileSync(runtime, packed.runtime);
  const extents: Extent[] = [];
  for (const group of groupChunks(chunks, entryId)) {
    const extent = appendGroup(packed.runtime, group, chunks);
    for (const id of group) extents[id] = extent;
  }
  Deno.writeTextFileSync(packed.loader, loaderSource(extents, entryId));
  return packed;
}
