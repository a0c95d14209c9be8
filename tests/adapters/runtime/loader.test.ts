import assert from "node:assert/strict";
import fs from "node:fs";
import { sep } from "node:path";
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
    .prints(`1,${sep}tools,mine2`);
});

it("a module may declare an Object and a Symbol of its own", NOT_OFFLINE, () => {
  const files = { "a.js": "export const Object = 1, Symbol = 2, file = import.meta.file;" };
  run('import { file } from "../a.js";', "file", files).prints("a.js");
});

it("import.meta has what Bun adds, and text that mentions it is left alone", () => {
  const value = '[import.meta.dir.slice(-6), import.meta.file, import.meta.require("../a").a, "import.meta.url"]';
  run("", value, { "a.js": "exports.a = 1;" }).prints(`${sep}tools,t.ts,1,import.meta.url`);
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

for (const order of [["state", "add.cjs"], ["add.cjs", "state"]]) {
  it(`an ES module that is imported and required runs once, with ${order[0]} first`, () => {
    const top = order.map((name) => `import "../${name}";`).join("") + 'import { list, count } from "../state";';
    run(top, '[list, count, require("../state").count, require("../state").list === list]', {
      "state.ts": `import start from "./start.json" with { type: "json" }; import { list } from "./list.mjs";
export { list }; export let count: number = start; export function add() { list.push("x"); count++; }`,
      "list.mjs": "export const list = [];",
      "start.json": "1",
      "add.cjs": 'require("./state").add();',
    }).prints("x,2,2,true");
  });
}

it("an ES module that was required is not run again by a later import", () => {
  run('require("../a").list.push(1);', '(await import("../a")).list', { "a.ts": "export const list = [];" }).prints(
    "1",
  );
});

it("required ES modules may import each other, run in order, and mark their default export", () => {
  run("globalThis.order = [];", '[require("../a").default(), require("../a").__esModule, order]', {
    "a.js": 'import { b } from "./b"; import "./c"; order.push("a"); export default () => b(); export const n = 1;',
    "b.js": 'import { n } from "./a"; order.push("b"); export const b = () => n;',
    "c.mjs": 'order.push("c");',
  }).prints("1,true,b,c,a");
});

it("a required ES module may have very many imports", () => {
  const names = Array.from({ length: 300 }, (_, index) => `m${index}`);
  const files = Object.fromEntries(names.map((name) => [`${name}.js`, `export const ${name} = 1;`]));
  files["all.js"] = names.map((name) => `export * from "./${name}.js";`).join("\n");
  run("", 'Object.keys(require("../all.js")).length', files).prints("300");
});

it("a module that is required, or has JSX, has what Bun adds", () => {
  const names = "[typeof require, __dirname.slice(-4), import.meta.dir.slice(-4)]";
  run('import b from "../b";', '[require("../a").default, b]', {
    "a.ts": `export default ${names};`,
    "b.tsx": `const unused = () => <b />; export default ${names};`,
  }).prints("function,code,code,function,code,code");
});

it("TypeScript may have decorators", () => {
  const top = "let calls = 0; function count(..._: unknown[]) { calls++; }\nclass A { @count m() {} }";
  run(top, "calls").prints("1");
  run(`import path = require("path"); ${top}`, "calls + path.sep").prints(`1${sep}`);
});

it("TypeScript may have import = and export =, and text that mentions them is left alone", () => {
  const top = 'import path = require("path"); import f from "../f"; import g = require("../f");';
  const files = { "f.ts": 'import fs = require("fs");\nconst f = (): string => typeof fs.statSync;\nexport = f;' };
  run(top, `[path.sep, f(), f === g, 'import a = require("a"); export = a']`, files)
    .prints(`${sep},function,true,import a = require("a"); export = a`);
});

it("a file may be imported both with and without an attribute", () => {
  const top = `import a from "../d.json"; import b from "../d.json" with { type: "json" };
import c from "../e.txt"; import d from "../e.txt" with { type: "text" };
const later = await import("../d.json", { with: { type: "json" } });`;
  const text = 'from "../d.json" with { type: "json" }';
  run(top, `[a.n, a === b, c, d, later.default.n, '${text}']`, { "d.json": { n: 1 }, "e.txt": "e" })
    .prints(`1,true,e,e,1,${text}`);
});

for (const barrel of ['export { T, v } from "./t";', 'import { T, v } from "./t"; export { T, v };']) {
  for (const top of ['import { v } from "../barrel";', 'const { v } = require("../barrel");']) {
    it(
      `a type that is passed on as a value is refused with its line and the cure: ${barrel} ${top}`,
      NOT_OFFLINE,
      () => {
        const files = {
          "t.ts": "export interface T {}\nexport const v = 1;",
          "barrel.ts": `type A = 1;\n\n\n\n${barrel}`,
        };
        run(top, "v", files).fails(2, /barrel.ts:5: .*export type \{ T \}/);
      },
    );
  }
}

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
  const top = 'import { serve } from "bun"; import { Unheard } from "@opencode/plugin";';
  run(top, "typeof Unheard").prints("undefined");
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
    ["b.ts", "import fs = require('fs');\n\n\nthrow new Error('no');\nexport = fs;", /b.ts:4: no;/],
    ["c.ts", "const d = () => {};\nexport class A { @d m() {} }\nthrow new Error('no');", /c.ts:3: no;/],
    ["a.tsx", "\n\nconst a: = <b />;", /a.tsx:3: \w/],
    ["a.mjs", "#!/bin/sh\n\nthrow new Error(import.meta.url && 'no');", /a.mjs:3: no;/],
  ]
) {
  it(`an error in ${name} gives that file and the line`, () => {
    run(`import "../${name}";`, "1", { [name]: text }).fails(2, expected);
    run(`require("../${name}");`, "1", { [name]: text }).fails(2, expected);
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
      // A file with JSX, and one that is required, each reach Deno by a way of their own.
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
      const { stderr } = await here.start("tool", "list").done;
      assert.equal(stderr.match(/cannot find the module/g)?.length, 3, stderr);
    }
    assert.deepEqual(requests, []);
  } finally {
    await server.shutdown();
  }
});
