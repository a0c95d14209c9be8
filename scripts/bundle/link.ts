// Before it runs a program, Deno 2 reads every module that it can see an import of, and each file costs time even when it
// is needed. So all that every call needs goes into one start file, with a loader that Deno cannot see through.
import { join } from "node:path";
import { groupSource, isChunk, readBundle, withImports } from "./chunks.ts";
import { compileEagerly } from "./compile_eagerly.ts";
import type { Chunk } from "./to_chunk.ts";

/** The bundler's helper for CommonJS libraries imports `node:module`, which takes as long to load as Deno does to start. */
const EAGER_REQUIRE = 'import{createRequire as __deno_internal_createRequire} from "node:module";';
const LAZY_REQUIRE = "const __deno_internal_createRequire=" +
  'url=>id=>globalThis.process.getBuiltinModule("node:module").createRequire(url)(id);';

/** A chunk of this many characters is a library, of which a call uses only a small part. It gets a file to itself. */
const LIBRARY_SIZE = 40_000;
/** A lazy part with fewer characters than this costs less in the start file than a file of its own would. */
const SMALL_SIZE = 3_000;

/** `atStart` is the source of the chunks that the start file holds. */
function loaderSource(atStart: string, entry: number): string {
  return `const chunks = ${atStart};
const loads = {};
const modules = {};
function importFile(name) {
  return import(new URL("chunks/" + name + ".js", import.meta.url).href);
}
async function load(id) {
  if (typeof id === "string") {
    modules[id] = (await import(id)).default;
    return;
  }
  if (!chunks[id]) Object.assign(chunks, (await importFile(id)).default);
  await Promise.all(chunks[id][0].map(loadOnce));
}
function loadOnce(id) {
  if (!modules[id]) return loads[id] ??= load(id);
}
function run(id) {
  if (modules[id]) return modules[id];
  const [imports, evaluate] = chunks[id];
  return modules[id] = evaluate(importLater, { url: import.meta.url }, imports.map(run));
}
async function importLater(id) {
  await loadOnce(id);
  return run(id);
}
// Deno saves the compiled form of every file that it has loaded before it lets an import end. Without one, a quick call
// would exit first. A wait for the system would not do, since that may be over before Deno's event loop has turned.
await importFile("empty");
await run(${entry}).main();
`;
}

function isLibrary({ code }: Chunk): boolean {
  return code.length >= LIBRARY_SIZE;
}

/** A chunk and those that it needs, less the ones that are loaded already. */
function stillNeeded(chunks: readonly Chunk[], first: number, loaded: readonly number[]): number[] {
  return [...withImports(chunks, first)].filter(isChunk).filter((id) => !loaded.includes(id));
}

/** The chunks that every call runs, and the small lazy parts that those import. */
function chunksOfStartFile(chunks: readonly Chunk[], entry: number): number[] {
  const nodeModules = [...withImports(chunks, entry)].filter((id) => !isChunk(id));
  if (nodeModules.length) {
    throw new Error(`every call would load ${nodeModules.join(", ")}; import that only where it is needed`);
  }
  const always = stillNeeded(chunks, entry, []);
  const lazyParts = always.flatMap((id) => chunks[id]!.lazyImports).map((id) => stillNeeded(chunks, id, always));
  const smallParts = lazyParts.filter((part) => groupSource(part, chunks).length < SMALL_SIZE);
  return [...new Set([...always, ...smallParts.flat()])];
}

/** Rewrites the bundle of `entryPath` into `folder`, and gives the path of its start file. */
export function link(entryPath: string, folder: string): string {
  const bundle = readBundle(entryPath, (source) => source.replace(EAGER_REQUIRE, LAZY_REQUIRE));
  const chunks = bundle.chunks.map((chunk) => isLibrary(chunk) ? chunk : compileEagerly(chunk));
  const inStartFile = chunksOfStartFile(chunks, bundle.entry);
  const lazy = new Set(chunks.flatMap(({ lazyImports }) => lazyImports));

  Deno.mkdirSync(join(folder, "chunks"), { recursive: true });
  for (const [id, chunk] of chunks.entries()) {
    if (inStartFile.includes(id) || !(lazy.has(id) || isLibrary(chunk))) continue;
    // A file has all that its chunk needs but libraries, even where other files have the same, so that one read is enough.
    const group = stillNeeded(chunks, id, inStartFile).filter((each) => each === id || !isLibrary(chunks[each]!));
    Deno.writeTextFileSync(join(folder, "chunks", `${id}.js`), `export default ${groupSource(group, chunks)};`);
  }
  Deno.writeTextFileSync(join(folder, "chunks", "empty.js"), "export {};");
  const start = join(folder, "main.js");
  Deno.writeTextFileSync(start, loaderSource(groupSource(inStartFile, chunks), bundle.entry));
  return start;
}
