// What only slash has round version 2's commands: trust, limits, options and warnings. The rest is in the table.
import assert from "node:assert/strict";
import { it } from "node:test";
import { plugin, tool } from "../../support/code.ts";
import { link, project } from "../../support/project.ts";

const go = (body) =>
  plugin(
    "go",
    `await ctx.command.transform((commands) => commands.add({ name: "go", async execute({ sessionID, prompt }) {
      const say = (text, more) => ctx.session.prompt({ sessionID, text, ...more });
      const switchAgent = (agent) => ctx.session.switchAgent({ sessionID, agent });
      ${body}
    } }));`,
  );
const withCommand = (body, files, options) =>
  project({ "~/.config/opencode/plugins/go.js": go(body), ...files }, options);
const ATTACH = 'await say("Read", { files: [{ uri: `file://${ctx.location.directory}/${prompt.text}` }] });';

it("an untrusted project's link leads an attachment neither out of it nor to an ignored file", () => {
  const files = { "~/key": "secret", "out": link("~/key"), ".gitignore": "own", "own": "secret", "in": link("own") };
  const here = withCommand(ATTACH, files, { trusted: false });
  here.slash("go", "out").fails(3, /read .*home[\\/]key/);
  here.slash("go", "in").fails(3, /read .*project[\\/]own/);
  here.slash("--trust", "go", "out").prints("Read\n\nAttached file: out\n\nsecret");
});

it("an attachment that is not text gives its path and a warning, and one over the limit fails", () => {
  const here = withCommand(ATTACH, { "a.png": new Uint8Array([137, 0, 1]), "big": "a".repeat(40_000_000) });
  here.slash("go", "a.png").prints(/^Read\n\nAttached file: (?:\/|[A-Z]:\\).*a\.png\n$/).says(
    /only the path of .*a\.png/,
  );
  here.slash("go", "big").fails(1, /MiB/);
});

it("an attachment is never downloaded", () => {
  withCommand('await say("Read", { files: [{ uri: "https://example.test/a" }] });').slash("go")
    .fails(1, /neither a file: nor a data: URL/);
});

it("--agent and --model win over a switch", () => {
  const body = `await switchAgent("plan");
    await ctx.session.switchModel({ sessionID, model: { providerID: "a", id: "b" } });
    await say("Go");`;
  const { agent, model } = withCommand(body).slash("--json", "--agent", "mine", "--model", "c/d", "go").json();
  assert.deepEqual([agent, model], ["mine", "c/d"]);
});

it("prompts that OpenCode would answer one by one are joined with a warning", () => {
  for (const between of ['switchAgent("plan")', "ctx.session.wait({ sessionID })"]) {
    withCommand(`await say("A"); await ${between}; await say("B");`).slash("go").prints("A\n\nB").says(/one by one/);
  }
});

it("what needs the host fails by name", () => {
  const calls = {
    'await say("A"); await ctx.session.wait({ sessionID }); await ctx.session.context({ sessionID });':
      /session\.context/,
    "await ctx.session.update({ sessionID, permissions: [] });": /session\.update with permissions/,
    'await ctx.session.get({ sessionID: "ses_other" });': /session\.get of "ses_other"/,
    '(await import("@opencode/plugin")).Agent.Info.default("a");': /supplies no Agent\.Info\.default/,
  };
  for (const [body, message] of Object.entries(calls)) withCommand(body).slash("go").fails(1, message);
});

it("a reload keeps each tool's place, even if the plugin that asked for it fails", () => {
  const here = project({
    "~/.config/opencode/plugins/a.js": plugin(
      "a",
      ["t", "u"].map((name) => tool(name, '() => ({ content: "user" })')).join(""),
    ),
    ".opencode/tools/t.js": 'export default { description: "d", args: {}, execute: () => "project" };',
    ".opencode/plugins/b.js": plugin("b", 'await ctx.tool.reload(); throw new Error("Broken");'),
  });
  here.slash("tool", "execute", "await tools.t() + await tools.u()").prints("projectuser");
});
