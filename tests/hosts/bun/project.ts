import { project } from "../../support/project.ts";

export const RESULTS = new URL("results.json", import.meta.url);

/** A project in which `bun main.js` and `slash tool call rows` both print the result of each row. */
export const projectOfRows = () =>
  project({
    ".opencode/rows.js": Deno.readTextFileSync(new URL("rows.js", import.meta.url)),
    ".opencode/data.txt": "text",
    ".opencode/data.toml": "a = 1",
    ".opencode/data.yaml": "b: [2, yes]",
    ".opencode/data.jsonc": '{ "c": 3, /* comment */ }',
    ".opencode/tools/rows.js":
      'import { runRows } from "../rows.js"; export default { description: "d", args: {}, execute: runRows };',
    "main.js": 'import { runRows } from "./.opencode/rows.js"; console.log(await runRows());',
  });
