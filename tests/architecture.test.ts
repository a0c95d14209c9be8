import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { HOSTS } from "../core/hosts/mod.ts";
import { portable, WORKSPACE } from "./support/in_memory.ts";
import { ROOT } from "./support/project.ts";
import { withSlashes } from "./support/system.ts";

/** Each of these may import only from those before it. */
const LAYERS = [
  "core/base",
  "core/workspace",
  "core/formats",
  "core/shell",
  "core/template",
  "core/model",
  "core/catalog",
  "core/collection",
  "core/plugins",
  "core/expand",
  "core/check",
  "core/convert",
  "core/doctor",
  "core/agents",
  "core/hosts",
  "core/cli",
  "adapters",
  "commands/pipeline",
  "commands",
  "main.ts",
];

function readSource(file) {
  const text = fs.readFileSync(path.join(ROOT, file), "utf8");
  const specifiers = Array.from(text.matchAll(/(?:^(?:import|export|\}).* from |import\()"([^"]+)"/gm), ([, to]) => to);
  return {
    file,
    code: text.replace(/^\s*\/\*\*[^]*?\*\/|^\s*\/\/.*/gm, ""),
    imports: specifiers.map((to) => to.startsWith(".") ? path.posix.join(path.dirname(file), to) : to),
  };
}

function filesIn(folder) {
  const names = fs.readdirSync(path.join(ROOT, folder), { recursive: true });
  return names.filter((name) => name.endsWith(".ts")).map((name) => withSlashes(path.join(folder, name)));
}

const SOURCES = [...["core", "adapters", "commands"].flatMap(filesIn), "main.ts"].map(readSource);
const layerOf = (file) => LAYERS.findIndex((layer) => file === layer || file.startsWith(`${layer}/`));

it("a folder imports only from those before it", () => {
  for (const { file, imports } of SOURCES) {
    assert.notEqual(layerOf(file), -1, `${file} lies in no layer`);
    assert.deepEqual(imports.filter((to) => layerOf(to) > layerOf(file)), [], file);
  }
});

it("only the loop that answers the core lies loose in adapters/", () => {
  assert.deepEqual(filesIn("adapters").filter((file) => path.dirname(file) === "adapters"), ["adapters/answer.ts"]);
});

it("no files import each other in a circle, not even for types", () => {
  const importsOf = new Map(SOURCES.map(({ file, imports }) => [file, imports]));
  const cleared = new Set();
  function visit(file, trail) {
    assert.ok(!trail.includes(file), [...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (cleared.has(file)) return;
    for (const next of importsOf.get(file) ?? []) visit(next, [...trail, file]);
    cleared.add(file);
  }
  for (const { file } of SOURCES) visit(file, []);
});

it("no code outside core/hosts/ names a host or its folder, the plugin runtimes aside", () => {
  // Two of the ids are ordinary words too, so those count only as a whole string.
  const ids = HOSTS.map(({ id }) => id === "skills" || id === "cursor" ? `"${id}"` : `\\b${id}\\b`);
  const folders = [...WORKSPACE.hostFolders].map((folder) => `["'\`/ ]\\${folder}\\b`);
  const mention = new RegExp([...ids, ...folders].join("|"));
  for (const { file, code, imports } of SOURCES) {
    if (file.startsWith("core/hosts/") || file.startsWith("adapters/runtime/")) continue;
    // A lint rule's examples are files of some host.
    const withoutExamples = code.replace(/^ {2}doc: \{$[^]*?^ {2}\},$/m, "");
    assert.equal(mention.exec(withoutExamples)?.[0], undefined, file);
    assert.deepEqual(imports.filter((to) => /^core\/hosts\/(?!(mod|targets)\.ts)/.test(to)), [], file);
  }
});

it("the core has no I/O, clock or randomness", () => {
  const impure =
    /\b(Deno|process|console|crypto|performance)\.\w|\bnew Date\b|Date\.now|Math\.random|\b(fetch|setTimeout)\(/;
  for (const { file, code, imports } of SOURCES.filter(({ file }) => file.startsWith("core/"))) {
    // A script that a function returns for another program to run is only text here.
    const withoutScripts = code.replace(/return `.*\n(?:[^`]*\n)?`;$/gm, "");
    assert.doesNotMatch(withoutScripts, impure, file);
    assert.deepEqual(imports.filter((to) => /^node:(?!path$|util$)/.test(to)), [], file);
  }
});

it("the libraries that stand in for JSR's, and the shell parser, are each imported in one module", () => {
  for (const library of ["js-yaml", "unbash"]) {
    assert.equal(SOURCES.filter(({ imports }) => imports.includes(library)).length, 1, library);
  }
});

it("a host declares every hidden folder that it looks in", () => {
  for (const host of HOSTS) {
    const folders = host.places(WORKSPACE).flatMap((place) => /^\/p\/(\.\w+)/.exec(portable(place.path))?.[1] ?? []);
    assert.deepEqual(new Set(folders), new Set(host.hiddenFolders), host.id);
  }
});
