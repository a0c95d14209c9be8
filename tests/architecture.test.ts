import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { it } from "node:test";
import { HOST_FOLDERS } from "../core/guard.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { WORLD } from "./support/in_memory.ts";
import { ROOT } from "./support/project.ts";

const sources = (layer) =>
  fs.readdirSync(path.join(ROOT, layer), { recursive: true }).filter((name) => name.endsWith(".ts")).map((name) => {
    const file = path.join(layer, name);
    const text = fs.readFileSync(path.join(ROOT, file), "utf8");
    const imports = Array.from(text.matchAll(/(?:^(?:import|\}).* from |import\()"([^"]+)"/gm), ([, to]) => to);
    return { file, text, imports: imports.map((to) => to.startsWith(".") ? path.join(path.dirname(file), to) : to) };
  });

it("imports point one way: commands → adapters → core", () => {
  for (const [layer, above] of [["core", /^(adapters|commands)\/|^main/], ["adapters", /^commands\/|^main/]]) {
    for (const { file, imports } of sources(layer)) assert.deepEqual(imports.filter((to) => above.test(to)), [], file);
  }
});

it("the core has no I/O, clock or randomness", () => {
  for (const { file, text, imports } of sources("core").filter(({ file }) => file !== "core/starters.ts")) {
    assert.doesNotMatch(
      text,
      /\b(Deno|process|console|crypto|performance)\.\w|\bnew Date\b|Date\.now|Math\.random|\b(fetch|setTimeout)\(/,
      file,
    );
    assert.deepEqual(imports.filter((to) => /^node:(?!path$|util$|querystring$)/.test(to)), [], file);
  }
});

it("the libraries that stand in for JSR's are each imported in one module", () => {
  const all = ["core", "adapters", "commands"].flatMap(sources);
  for (const library of ["js-yaml", "commander"]) {
    assert.equal(all.filter(({ imports }) => imports.includes(library)).length, 1, library);
  }
});

it("an untrusted project may read the hidden folders of the hosts, and no others", () => {
  const folders = HOSTS.flatMap((host) => host.places(WORLD)).flatMap((place) =>
    /^\/p\/(\.\w+)/.exec(place.path)?.[1] ?? []
  );
  assert.deepEqual(new Set(folders), HOST_FOLDERS);
});
