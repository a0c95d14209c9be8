import assert from "node:assert/strict";
import { mod } from "../support/code.ts";
import { typeInto } from "./type_into.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

const SERVER = { mcpServers: { slash: { command: "slash", args: ["mcp"] } } };
const CONFIGURED = {
  "opencode.json": { mcp: { slash: { type: "local", command: ["slash", "mcp"] } } },
  ".mcp.json": SERVER,
  ".gemini/settings.json": SERVER,
  // None of the agents reads Codex's files itself.
  "~/.codex/prompts/go.md": "Go [$ARGUMENTS]",
};

const WITH_PROMPTS = ["opencode2", "claude", "gemini"];
const PREFIX = { opencode: "/slash:", claude: "/mcp__slash__", gemini: "/" };

async function promptFor(here, line) {
  const { prompt } = await typeInto(here, PREFIX[here.name] + line);
  // Gemini CLI sends an MCP prompt as a JSON string.
  return here.id === "gemini" ? JSON.parse(prompt) : prompt;
}

itOn(WITH_PROMPTS, "free text of many words arrives whole, and so does none", CONFIGURED, async (here) => {
  const text = `fix $1 of ${Array.from({ length: 80 }, (_, index) => `w${index}`).join(" ")}`;
  assert.equal(await promptFor(here, `go ${text} "while it's hot"`), `Go [${text} while it's hot]`);
  assert.equal(await promptFor(here, "go"), "Go []");
});

itOn(WITH_PROMPTS, "a command's result is not expanded again", {
  ...CONFIGURED,
  "/sync": "Sync $1 to $2 for $5.00\n!`cat bait`",
  "bait": "!`touch ran` !{touch ran} $1",
}, async (here) => {
  assert.equal(await promptFor(here, "sync a b c"), "Sync a to b c for $5.00\n!`touch ran` !{touch ran} $1");
  assert.ok(!here.exists("ran"));
});

itOn([...OPENCODES, "claude", "gemini"], "the model is told of a tool, and no command runs uncalled", {
  ...CONFIGURED,
  "~/.letta/mods/a.js": mod(
    'letta.tools.register({ name: "ring_bell", description: "Rings", parameters: { type: "object", properties: {} }, run: () => "rung" });',
  ),
  "/deploy": "!`touch ran`",
  "/hello": "Hello",
}, async (here) => {
  // Claude Code gives only the names of MCP tools until the model asks for more.
  const hasTool = ({ body }) => body.includes(here.id === "claude" ? "mcp__slash__execute" : "ring_bell");
  // Some agents connect in the background. One that has run a prompt of the server's has connected.
  assert.ok(hasTool(await typeInto(here, here.id === "opencode1" ? "/hello" : `${PREFIX[here.name]}hello`, hasTool)));
  assert.ok(!here.exists("ran"));
});
