// How OpenCode 2 reads its list of plugins, and mends a model's input.
import { plugin, tool } from "../support/code.ts";
import { comparePlugins } from "./compare_plugins.ts";

const answers = (name, expression, more = "") =>
  tool(name, `async (input) => ({ content: JSON.stringify(${expression}) })`, `options: { codemode: false }, ${more}`);
/** A plugin that records that it has been set up. */
const marks = (id) => plugin(id, `(globalThis.started ??= new Set()).add("${id}");`);
const inFolder = (id) => [`.opencode/plugins/${id}.js`, marks(id)];

const FIELDS = {
  count: { type: "integer" },
  isOn: { type: "boolean" },
  note: { type: "string" },
  sizes: { type: "array", items: { type: "number" } },
  tags: { type: "array", items: { type: "string" } },
};
const SCHEMA = JSON.stringify({ type: "object", properties: FIELDS, additionalProperties: false });

comparePlugins("opencode2", {
  files: {
    "key.txt": "abc\n",
    "opencode.json": {
      plugins: [
        { package: "./{file:key.txt}", options: { lang: "{env:LANG}", more: ["Bearer {file:key.txt}"] } },
        ...["-acme.*", "acme.one", "-other*", "./acme-late"],
      ],
    },
  },
  rows: {
    "variables and files are filled in paths and options": {
      files: { "abc/index.js": plugin("abc", answers("options", "ctx.options")) },
      tool: "options",
      gives: '{"lang":"C.UTF-8","more":["Bearer abc"]}',
    },
    "switches apply in order": {
      files: {
        ...Object.fromEntries(["acme.one", "acme.two", "other"].map(inFolder)),
        "acme-late/index.js": marks("acme.late"),
        ".opencode/plugins/started.js": plugin("started", answers("started", "[...globalThis.started].sort()")),
      },
      tool: "started",
      gives: '["acme.late","acme.one","other"]',
    },
    "a model's input is mended": {
      files: { ".opencode/plugins/echo.js": plugin("echo", answers("echo", "input", `input: ${SCHEMA},`)) },
      tool: "echo",
      input: { count: "3", isOn: "true", note: null, sizes: '["1",2]', tags: "a", unknown: 1 },
      gives: '{"count":3,"isOn":true,"sizes":[1,2],"tags":["a"]}',
    },
  },
});
