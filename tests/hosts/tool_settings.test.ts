// The table that slash is held to in tests/tool_safeguards.test.ts says what the real OpenCode does.
import assert from "node:assert/strict";
import { plugin, tool } from "../support/code.ts";
import { TOOL_NAMES, TOOL_SETTINGS } from "../support/tool_settings.ts";
import { itOn } from "./with_agent.ts";

const V1_TOOL = 'export default { description: "Demo", args: {}, execute: async () => "ran" };';
const V2_TOOLS = TOOL_NAMES.map((name) => tool(name, '() => ({ content: "ran" })', "options: { codemode: false },"));
const VERSIONS = [
  {
    id: "opencode1",
    key: "v1",
    code: Object.fromEntries(TOOL_NAMES.map((name) => [`.opencode/tools/${name}.js`, V1_TOOL])),
  },
  { id: "opencode2", key: "v2", code: { ".opencode/plugins/a.js": plugin("a", V2_TOOLS.join("\n")) } },
];

for (const [subject, { files, ...offered }] of Object.entries(TOOL_SETTINGS)) {
  for (const { id, key, code } of VERSIONS.filter(({ key }) => offered[key])) {
    itOn([id], `the model's tools follow ${subject}`, { ...code, ...files, "/hello": "Hello" }, async (here) => {
      const { tools } = await here.sentBy("slash", "--to", "opencode", "hello");
      assert.deepEqual(TOOL_NAMES.filter((name) => tools.includes(name)), offered[key]);
    });
  }
}
