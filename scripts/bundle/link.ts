// Before it runs a program, Deno 2 reads every module that it can see an import of, and each file costs time even when it
// is needed. So all that every call needs goes into one start file, with a loader that Deno cannot see through.
import { join } from "node:path";
import { groupSource, isChunk, readBundle, withImports } from "./chunks.ts";

/** The bundler's helper for CommonJS libraries imports `node:module`, which takes as long to load as Deno does to start. */
const EAGER_REQUIRE = 'import{createRequire as __deno_internal_createRequire} from "node:module";';
const LAZY_REQUIRE = "const __deno_internal_createRequire=" +
  'url=>id=>globalThis.process.getBuiltinModule("node:module").createRequire(url)(id);';

/**
 * A chunk of this many characters is imported as a module, so that Deno keeps its compiled form. A smaller one is
 * quicker to read and evaluate.
 */
const LARGE_CHUNK = 12_000;

/** `atStart` is the source of the chunks that every call needs, and `large` has the numbers of the large ones. */
function loaderSource(atStart: string, large: readonly number[], entry: number): string {
  return `const chunks = ${atStart};
const large = ${JSON.stringify(large)};
const loads = {};
const modules = {};
async function load(id) {
  if (typeof id === "string") {
    modules[id] = (await import(id)).default;
    return;
  }
  if (!chunks[id]) {
    const url = new URL("chunks/" + id + ".js", import.meta.url);
    Object.assign(chunks, large.includes(id) ? (await import(url.href)).default : eval(Deno.readTextFileSync(url)));
  }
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
await run(${entry}).main();
`;
}

/** Rewrites the bundle of `entryPath` into `folder`, and gives the path of its start file. */
export function link(entryPath: string, folder: string): string {
  const { chunks, entry } = readBundle(entryPath, (source) => source.replace(EAGER_REQUIRE, LAZY_REQUIRE));
  const atStart = withImports(chunks, entry);
  const nodeModules = [...atStart].filter((id) => !isChunk(id));
  if (nodeModules.length) {
    throw new Error(`every call would load ${nodeModules.join(", ")}; import that only where it is needed`);
  }

  Deno.mkdirSync(join(folder, "chunks"), { recursive: true });
  const later = [...chunks.keys()].filter((id) => !atStart.has(id));
  const large = later.filter((id) => chunks[id]!.code.length >= LARGE_CHUNK);
  for (const id of later) {
    const group = groupSource([id], chunks);
    const source = large.includes(id) ? `export default ${group};` : `(${group});`;
    Deno.writeTextFileSync(join(folder, "chunks", `${id}.js`), source);
  }
  const start = join(folder, "main.js");
  Deno.writeTextFileSync(start, loaderSource(groupSource([...atStart].filter(isChunk), chunks), large, entry));
  return start;
}
