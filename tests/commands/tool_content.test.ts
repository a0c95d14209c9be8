// What goes into a tool and comes out of it besides plain text, and a tool's page of help.
import assert from "node:assert/strict";
import { it } from "node:test";
import { plugin, tool } from "../support/code.ts";
import { toolText, withClient } from "../support/mcp_client.ts";
import { project } from "../support/project.ts";

const PNG = "data:image/png;base64,QUJD";
const IMAGE = { type: "image", data: "QUJD", mimeType: "image/png" };
const DIRECT = "options: { codemode: false },";
const PARTS = JSON.stringify([
  { type: "file", uri: PNG, mime: "image/png" },
  { type: "file", uri: "data:application/pdf;base64,QUJD", mime: "application/pdf", name: "a b.pdf" },
  { type: "file", uri: "file:///tmp/chart.png", mime: "image/png", name: "chart.png" },
]);
const PICTURES = {
  ".opencode/plugins/a.js": plugin("a", tool("draw", `() => ({ content: ${PARTS} })`, DIRECT)),
  ".opencode/tools/shoot.js": `export default { description: "d", args: {},
execute: () => ({ output: "Taken", attachments: [{ type: "file", mime: "image/png", url: "${PNG}" }] }) };`,
};

it("a tool's files reach an MCP client as content, from a script too", () =>
  withClient(project(PICTURES), async (client) => {
    assert.deepEqual((await client.callTool({ name: "draw" })).content, [
      IMAGE,
      { type: "resource", resource: { uri: "attachment:a%20b.pdf", blob: "QUJD", mimeType: "application/pdf" } },
      { type: "resource_link", uri: "file:///tmp/chart.png", name: "chart.png", mimeType: "image/png" },
    ]);
    const { content } = await client.callTool({ name: "execute", arguments: { code: "await tools.shoot()" } });
    assert.deepEqual(content, [{ type: "text", text: "Taken" }, IMAGE]);
  }));

it("a hook that rewrites a result's text keeps its files, and one can take the attachments away", () => {
  const hook = `export default async () => ({ "tool.execute.after"(_, result) {
result.output = "Edited"; result.attachments = []; } });`;
  return withClient(project({ ...PICTURES, ".opencode/plugins/b.js": hook }), async (client) => {
    const text = { type: "text", text: "Edited" };
    assert.deepEqual((await client.callTool({ name: "draw" })).content.slice(0, 2), [text, IMAGE]);
    assert.deepEqual((await client.callTool({ name: "shoot" })).content, [text]);
  });
});

it("on the command line a tool's files give a warning", () => {
  const here = project(PICTURES);
  here.slash("tool", "call", "shoot").prints("Taken").says(/files are left out.*image\/png/);
  here.slash("--strict", "tool", "execute", "await tools.shoot()").fails(1, /files are left out/);
});

const COUNT = {
  ".opencode/tools/count.js": `import { tool } from "@opencode-ai/plugin";
const z = tool.schema;
export default tool({
  description: "Counts things",
  args: {
    n: z.number().describe("How many"),
    note: z.string().optional(),
    unit: z.enum(["kg", "l"]).default("kg"),
    tags: z.array(z.string()).optional(),
  },
  execute: (input) => JSON.stringify(input),
});`,
};

it("a model's input is mended, and the user's own is not", async () => {
  const here = project(COUNT);
  const input = '{"n":"3","note":null}';
  here.slash("tool", "call", "count", input).fails(2, /n: .*note: /);
  await withClient(here, async (client) => {
    assert.equal(await toolText(client, "count", JSON.parse(input)), '{"n":3,"unit":"kg"}');
    assert.match(await toolText(client, "count", { n: "three" }), /wrong input for count: n: /);
  });
});

it("--help and show give a tool's fields", () => {
  const page = `Usage: slash tool call count n= [note=] [unit=] [tags=]

Counts things

Input:
  n: number, required
      How many
  note: string
  unit: "kg" | "l", default "kg"
  tags: list of string

Source: .opencode/tools/count.js`;
  const here = project(COUNT);
  here.slash("tool", "call", "count", "--help").prints(page);
  here.slash("show", "count").prints(page);
  assert.deepEqual(here.slash("show", "--json", "count").json().input.required, ["n"]);
  here.slash("tool", "call", "cuont", "--help").fails(2, /unknown tool "cuont".*count/);
  here.slash("tool", "call", "--help").prints(/^Usage: slash tool \[OPTIONS\]/);
});

it("show prefers a command to a tool, and loads no untrusted tool", () => {
  project({ ...COUNT, "/count": "Count the words" }).slash("show", "count").prints(/Count the words/);
  const untrusted = project(COUNT, { trusted: false });
  untrusted.slash("show", "count").fails(3, /load .opencode\/tools\/count.js/);
  untrusted.slash("tool", "call", "count", "--help").fails(3, /load .opencode\/tools\/count.js/);
});
