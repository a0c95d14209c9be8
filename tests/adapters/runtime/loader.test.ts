import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { NOT_OFFLINE, project } from "../../support/project.ts";

const toolFile = (top, value) =>
  `${top}\nexport default { description: "d", args: {}, async execute() { return String(${value}); } };`;
const inOpenCode = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`.opencode/${path}`, text]));
const withTool = (top, value, files = {}) => project(inOpenCode({ "tools/t.ts": toolFile(top, value), ...files }));
const run = (...values) => withTool(...values).slash("tool", "call", "t");
const filesUnder = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

it("TypeScript may have enums, and may import a type without saying so", () => {
  const files = { "kinds.ts": "export interface Shape {}\nexport enum Size { Small = 3 }" };
  run('import { Shape, Size } from "../kinds"; const shape: Shape = Size.Small;', "shape", files).prints("3");
});

it("an ES module has the names of CommonJS, unless it declares them itself", () => {
  const files = {
    "a.cjs": "exports.a = 1;",
    "own.js": 'const __dirname = "mine", { require } = { require: 2 }; export default __dirname + require;',
  };
  run('import own from "../own.js";', '[require("../a.cjs").a, __dirname.slice(-6), own]', files)
    .prints("1,/tools,mine2");
});

it("a module may declare an Object and a Symbol of its own", NOT_OFFLINE, () => {
  const files = { "a.js": "export const Object = 1, Symbol = 2, file = import.meta.file;" };
  run('import { file } from "../a.js";', "file", files).prints("a.js");
});

it("import.meta has what Bun adds, and text that mentions it is left alone", () => {
  const value = '[import.meta.dir.slice(-6), import.meta.file, import.meta.require("../a").a, "import.meta.url"]';
  run("", value, { "a.js": "exports.a = 1;" }).prints("/tools,t.ts,1,import.meta.url");
});

it("TOML, YAML and JSON are parsed, and any other file is text", () => {
  const top = `import a from "../a.toml"; import { b } from "../b.yml"; import { c } from "../c.json";
import d from "../d.md"; import e from "../e.txt" with { type: "text" }; import f from "../a.toml" with { type: "toml" };`;
  const files = { "a.toml": "a = 1", "b.yml": "b: 2", "c.json": '\uFEFF{"c":3}', "d.md": "four", "e.txt": "five" };
  run(top, '[a.a, b, c, d, e, f.a, require("../b.yml").b]', files).prints("1,2,3,four,five,1,2");
});

it("a package is found by its exports, its private names and its own name, and may be TypeScript", () => {
  run('import { all } from "@a/kit/sub";', "all", {
    "node_modules/@a/kit/package.json": {
      name: "@a/kit",
      exports: { ".": "./one.js", "./sub": { require: "./wrong.js", import: "./sub.ts" } },
      imports: { "#two": "./two.js" },
    },
    "node_modules/@a/kit/sub.ts":
      'import one from "@a/kit"; import { two } from "#two"; export const all: number[] = [one, two];',
    "node_modules/@a/kit/one.js": "module.exports = 1;",
    "node_modules/@a/kit/two.js": 'exports["t" + "wo"] = 2;',
  }).prints("1,2");
});

it("an ES module can be required, whatever it imports", () => {
  run("", 'require("../a").all', {
    "a.ts": 'import { b } from "./b"; export const all = b;',
    "b.ts":
      'import "node:fs"; import { c } from "./c.js"; import d from "./d.json"; import { $ } from "bun"; export const b = [c, d, typeof $];',
    "c.js": 'exports.c = require("./e.mjs").e;',
    "d.json": "[2]",
    "e.mjs": "export const e = 1;",
  }).prints("1,2,function");
});

it("two imports at once both wait for a file that they share", NOT_OFFLINE, () => {
  const user = 'import { n } from "./slow.js"; export default n + 1;';
  const slow = "await new Promise((done) => setTimeout(done, 20)); export const n = 1;";
  const value = '(await Promise.all([import("../a.js"), import("../b.js")])).map((module) => module.default)';
  run("", value, { "a.js": user, "b.js": user, "slow.js": slow }).prints("2,2");
});

it("a missing module can be caught, from require, require.resolve and import()", () => {
  const top = "const codeOf = (load) => { try { load(); } catch (error) { return error.code; } };";
  const value = `[codeOf(() => require("gone")), codeOf(() => require.resolve("gone")),
await import("gone").catch(() => "caught")]`;
  run(top, value).prints("MODULE_NOT_FOUND,MODULE_NOT_FOUND,caught");
});

it("a name that a supplied module lacks fails only when it is used", () => {
  const top = 'import { serve } from "bun"; import { Model } from "@opencode/plugin";';
  run(top, "typeof Model").prints("undefined");
  run(top, "serve()").fails(1, /t.ts:2: Bun.serve is not available/);
});

it("JSX is compiled", () => {
  const view = "const React = { createElement: (tag: string) => tag }; export default <b />;";
  run('import view from "../view";', "view", { "view.tsx": view }).prints("b");
});

for (
  const [name, text, expected] of [
    ["a b (1).ts", "interface A {\n  a: 1;\n}\n\nthrow new Error('no');\nexport const a = 1;", /a b \(1\).ts:5: no;/],
    ["é 1%.cjs", "\nthrow new Error('no');", /é 1%.cjs:2: no;/],
    ["a.ts", "\n\nconst a: = 1;", /a.ts:3: \w/],
    ["a.js", "export {};\n\nconst = 1;", /a.js:3: \w/],
    ["a.cjs", "\n\nthrow new Error('no');", /a.cjs:3: no;/],
    ["a.cts", "type A = 1;\n\nthrow new Error('no');", /a.cts:3: no;/],
    ["a.mjs", "#!/bin/sh\n\nthrow new Error(import.meta.url && 'no');", /a.mjs:3: no;/],
  ]
) {
  it(`an error in ${name} gives that file and the line`, () => {
    run(`import "../${name}";`, "1", { [name]: text }).fails(2, expected);
  });
}

it("a project's settings for Deno, Node and TypeScript change nothing, and nothing is written there", () => {
  const settings = {
    "deno.json": { imports: { kit: "./wrong.js" }, nodeModulesDir: "auto", vendor: true, lock: true },
    "package.json": { type: "commonjs", dependencies: { "left-pad": "1" } },
    "tsconfig.json": { compilerOptions: { verbatimModuleSyntax: true, paths: { kit: ["./wrong.js"] } } },
    ".npmrc": "registry=nonsense",
    "deno.lock": "{",
    "package-lock.json": "{",
  };
  const broken = Object.fromEntries(Object.keys(settings).map((name) => [name, "{"]));
  for (const files of [settings, broken]) {
    const top = 'import kit from "kit"; import { Shape } from "./gone"; import { b } from "../b"; let shape: Shape;';
    const here = withTool(top, '[kit, b, require("../c")]', {
      ...files,
      "node_modules/kit/index.js": "module.exports = 1;",
      "b.ts": "export const b = 2;",
      "c.js": "module.exports = 3;",
    }).write(files);
    const before = filesUnder(here.root);
    here.slash("tool", "call", "t").prints("1,2,3").says("");
    assert.deepEqual(filesUnder(here.root), before);
  }
});

it("nothing is downloaded", async () => {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    requests.push(url);
    return new Response("", { status: 404 });
  });
  const address = `http://127.0.0.1:${server.addr.port}/`;
  try {
    for (const specifier of [`${address}a.js`, "npm:left-pad", "jsr:@std/fs", "left-pad"]) {
      const line = `import "${specifier}";`;
      // Deno looks at the imports of a file with JSX, and of one that is required, before any hook does.
      const here = project(inOpenCode({
        "tools/a.ts": line,
        "tools/b.ts": 'import "../b.tsx";',
        "tools/c.ts": 'require("../c.ts");',
        "b.tsx": line,
        "c.ts": 'import "./d.ts";',
        "d.ts": line,
      }));
      // With slash's own libraries cached under another registry's name, the source could not start.
      Object.assign(here.env, { JSR_URL: address }, Deno.env.has("SLASH_BIN") && { NPM_CONFIG_REGISTRY: address });
      // Deno hangs on these in an ES module that `require` has reached, until the limit on loading ends that.
      const hangs = specifier.startsWith("jsr:") || (specifier.startsWith("npm:") && !Deno.env.has("SLASH_BIN"));
      if (hangs) fs.rmSync(here.at(".opencode/tools/c.ts"));
      const { stderr } = await here.start("tool", "list").done;
      assert.equal(stderr.match(/cannot find the module/g)?.length, hangs ? 2 : 3, stderr);
    }
    assert.deepEqual(requests, []);
  } finally {
    await server.shutdown();
  }
});
