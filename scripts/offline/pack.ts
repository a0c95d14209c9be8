// At each start Deno 1.41 reads and hashes every embedded module, at some 4 ms a megabyte, and resolves each import as a
// URL. So a bundle's chunks go into the executable as plain data, each as a function of its imports, and the one embedded
// module is a loader that reads a chunk when it is first imported.
import { dirname, join } from "node:path";
import { type Bundle, groupSource, isChunk, readBundle, withImports } from "../bundle/chunks.ts";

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
function groupChunks({ chunks, entry }: Bundle): number[][] {
  const atStart = withImports(chunks, entry);
  const others = [...chunks.keys()].filter((id) => !atStart.has(id));
  return [[...atStart].filter(isChunk), ...others.map((id) => [id])];
}

function appendGroup(path: string, group: readonly number[], { chunks }: Bundle): Extent {
  const bytes = new TextEncoder().encode(`(${groupSource(group, chunks)})`);
  const offset = Deno.statSync(path).size;
  Deno.writeFileSync(path, bytes, { append: true });
  return [offset, bytes.length];
}

/** Packs the bundle of `entry`. Returns the paths of the loader to compile, and of a copy of `runtime` with the chunks. */
export function pack(entry: string, runtime: string): { loader: string; runtime: string } {
  const folder = dirname(entry);
  const bundle = readBundle(entry);

  const packed = { loader: join(folder, "loader.js"), runtime: join(folder, "runtime") };
  Deno.copyFileSync(runtime, packed.runtime);
  const extents: Extent[] = [];
  for (const group of groupChunks(bundle)) {
    const extent = appendGroup(packed.runtime, group, bundle);
    for (const id of group) extents[id] = extent;
  }
  Deno.writeTextFileSync(packed.loader, loaderSource(extents, bundle.entry));
  return packed;
}
