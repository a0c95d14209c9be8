// At each start Deno 1.41 reads and hashes every embedded module, at some 4 ms a megabyte, and resolves each import as a
// URL. So a bundle's chunks go into the executable as plain data, each as a function of its imports, and the one embedded
// module is a loader that reads a chunk when it is first imported.
import { type ImportDeclaration, type Node, parse, type Token, tokTypes } from "acorn";
import { basename, dirname, join } from "node:path";

/** A chunk by its number, or one of Node's modules by its name. */
type Id = number | string;

interface Chunk {
  readonly imports: readonly Id[];
  /** A function that takes those imports and returns the exports. */
  readonly code: string;
}

/** `groups` gives, for each chunk, where in the executable a map of chunks that has it lies. */
const loader = (groups: readonly (readonly number[])[], entry: number): string => `
import { createRequire } from "node:module";
const [groups, chunks, modules] = [${JSON.stringify(groups)}, {}, []];
const [require, file] = [createRequire("/"), Deno.openSync("/proc/self/exe")];
function read([offset, length]) {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, 0);
  for (let at = 0; at < length;) at += file.readSync(bytes.subarray(at));
  return (0, eval)(new TextDecoder().decode(bytes));
}
function load(id) {
  if (typeof id === "string") return require(id);
  if (!chunks[id]) Object.assign(chunks, read(groups[id]));
  return modules[id] ??= chunks[id][1](importLater, { url: import.meta.url }, chunks[id][0].map(load));
}
const importLater = async (id) => load(id);
load(${entry});
`;

function bindings({ specifiers, source }: ImportDeclaration, module: string, text: (node: Node) => string): string[] {
  return specifiers.map((specifier) => {
    const key = specifier.type === "ImportSpecifier" ? text(specifier.imported) : "default";
    const isWhole = specifier.type === "ImportNamespaceSpecifier" ||
      (key === "default" && !String(source.value).startsWith("."));
    return `${specifier.local.name}=${isWhole ? module : `${module}.${key}`}`;
  });
}

function toChunk(original: string, idOf: (specifier: string) => Id): Chunk {
  const tokens: Token[] = [];
  const { body } = parse(original, { ecmaVersion: "latest", sourceType: "module", onToken: tokens });
  const text = ({ start, end }: Pick<Node, "start" | "end">) => original.slice(start, end);
  const edits: { start: number; end: number; text: string }[] = [];
  const [imports, given, returned]: [Id[], string[], string[]] = [[], [], []];
  for (const node of body) {
    if (node.type === "ImportDeclaration") {
      given.push(...bindings(node, `$imports[${imports.push(idOf(String(node.source.value))) - 1}]`, text));
      edits.push({ ...node, text: ";" });
    } else if (node.type === "ExportNamedDeclaration") {
      returned.push(...node.specifiers.map(({ local, exported }) => `${text(exported)}:${text(local)}`));
      edits.push({ ...node, text: ";" });
    } else if (node.type === "ExportDefaultDeclaration") {
      returned.push("default:$default");
      edits.push({ start: node.start, end: node.declaration.start, text: "const $default=" });
    }
  }
  for (const [index, { type, start }] of tokens.entries()) {
    if (type !== tokTypes._import) continue;
    const [next, operand] = [tokens[index + 1]!, tokens[index + 2]!];
    if (next.type === tokTypes.dot) edits.push({ start, end: operand.end, text: "$meta" });
    if (next.type === tokTypes.parenL && text(operand).startsWith('"./')) {
      edits.push({ start, end: operand.end, text: `$import(${idOf(JSON.parse(text(operand)))}` });
    }
  }
  edits.sort((a, b) => a.start - b.start);
  const edited = edits.map((edit, index) => original.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text).join(
    "",
  );
  const statements = `${given.length ? `const ${given};` : ""}${edited}${original.slice(edits.at(-1)?.end ?? 0)}`;
  return { imports, code: `(function($import,$meta,$imports){"use strict";${statements}\nreturn{${returned}}})` };
}

/** Packs the bundle of `entry`. Gives the loader to compile, and a copy of `runtime` that ends in the chunks. */
export function pack(entry: string, runtime: string): { loader: string; runtime: string } {
  const folder = dirname(entry);
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();
  const idOf = (specifier: string): Id => specifier.startsWith("./") ? names.indexOf(specifier.slice(2)) : specifier;
  const chunks = names.map((name) => toChunk(Deno.readTextFileSync(join(folder, name)), idOf));

  // What every start needs is read at once.
  const first = names.indexOf(basename(entry));
  const atStart = new Set([first]);
  for (const id of atStart) for (const next of chunks[id]!.imports) if (typeof next === "number") atStart.add(next);
  const packed = { loader: join(folder, "loader.js"), runtime: join(folder, "runtime") };
  const groups: number[][] = [];
  Deno.copyFileSync(runtime, packed.runtime);
  for (const ids of [[...atStart], ...[...names.keys()].filter((id) => !atStart.has(id)).map((id) => [id])]) {
    const bytes = new TextEncoder().encode(
      `({${ids.map((id) => `${id}:[${JSON.stringify(chunks[id]!.imports)},${chunks[id]!.code}]`)}})`,
    );
    for (const id of ids) groups[id] = [Deno.statSync(packed.runtime).size, bytes.length];
    Deno.writeFileSync(packed.runtime, bytes, { append: true });
  }
  Deno.writeTextFileSync(packed.loader, loader(groups, first));
  return packed;
}
