// Deno 1.41 reads and hashes every embedded module at each start, at some 4 ms a megabyte. So the chunks that a start
// does not need are kept beside them in the executable, and each is embedded only as a stub that reads its code from there.
import { type ExportNamedDeclaration, type Identifier, type ImportDeclaration, parse } from "acorn";
import { basename, dirname, join } from "node:path";

const SMALLEST = 2000;
const READER = `export function code(offset, length) {
  const [file, bytes] = [Deno.openSync("/proc/self/exe"), new Uint8Array(length)];
  file.seekSync(offset, 0);
  for (let at = 0; at < length;) at += file.readSync(bytes.subarray(at));
  file.close();
  return (0, eval)(new TextDecoder().decode(bytes));
}`;

function neededAtStart(entry: string): Set<string> {
  const names = new Set([basename(entry)]);
  for (const name of names) {
    for (
      const [, next] of Deno.readTextFileSync(join(dirname(entry), name)).matchAll(/(?:from|import)"\.\/([^"]+)"/g)
    ) names.add(next!);
  }
  return names;
}

/** A chunk as a function of its imports that returns its exports, and the stub that calls it. */
function split(text: string): { code: string; stub: (offset: number, length: number) => string } {
  const { body } = parse(text, { ecmaVersion: "latest", sourceType: "module" });
  const source = ({ start, end }: { start: number; end: number }) => text.slice(start, end);
  const imports = body.filter((node): node is ImportDeclaration => node.type === "ImportDeclaration");
  const exports = body.filter((node): node is ExportNamedDeclaration => node.type === "ExportNamedDeclaration");
  const given = imports.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  const returned = exports.flatMap(({ specifiers }) => specifiers);
  const hasDefault = body.some(({ type }) => type === "ExportDefaultDeclaration");

  // Only a real module can import by a relative path.
  const later: string[] = [];
  const statements = body.filter(({ type }) => type !== "ImportDeclaration" && type !== "ExportNamedDeclaration").map(
    source,
  ).join("\n")
    .replace(/^export default/m, "const $default=")
    .replace(/\bimport\("\.\/[^"]+"\)/g, (call) => `$later[${later.push(`()=>${call}`) - 1}]()`)
    .replaceAll("import.meta.url", "$url");
  const locals = [...returned.map(({ local }) => (local as Identifier).name), ...hasDefault ? ["$default"] : []];
  const names = [...returned.map(({ exported }) => source(exported)), ...hasDefault ? ["default"] : []];
  const slots = names.map((_, index) => `$export${index}`);
  return {
    code: `(function($later,$url,${given}){"use strict";${statements}\nreturn[${locals}]})`,
    stub: (offset, length) =>
      `${imports.map(source).join("")}import{code as $code}from"./reader.js";` +
      `const[${slots}]=$code(${offset},${length})([${later}],import.meta.url,${given});` +
      `export{${names.map((name, index) => `${slots[index]} as ${name}`)}};`,
  };
}

/** Rewrites a bundle, and returns the path of a copy of `runtime` that ends in the code taken out of it. */
export function offload(entry: string, runtime: string): string {
  const [folder, needed] = [dirname(entry), neededAtStart(entry)];
  const extended = join(folder, "runtime");
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name).filter((name) => !needed.has(name)).sort();
  Deno.copyFileSync(runtime, extended);
  Deno.writeTextFileSync(join(folder, "reader.js"), READER);
  for (const path of names.map((name) => join(folder, name)).filter((path) => Deno.statSync(path).size > SMALLEST)) {
    const { code, stub } = split(Deno.readTextFileSync(path));
    const [offset, bytes] = [Deno.statSync(extended).size, new TextEncoder().encode(code)];
    Deno.writeFileSync(extended, bytes, { append: true });
    Deno.writeTextFileSync(path, stub(offset, bytes.length));
  }
  return extended;
}
