import assert from "node:assert/strict";
import { link } from "../support/project.ts";
import { itOn } from "./with_agent.ts";

const FILES = {
  "../bin/sh": link("/bin/sh"),
  ".github/prompts/go.prompt.md": "---\nagent: poet\nmodel: large\n---\n$ARGUMENTS",
  ".github/prompts/plain.prompt.md": "---\nagent: agent\n---\nPlain",
  ".github/agents/poet.agent.md": "---\ndescription: Rhymes\n---\nSpeak in verse.",
  ".claude/commands/name.md": "---\ndescription: Names\n---\nExpanded again",
};
const routing = ({ prompt, model, body }) => [prompt, model, body.includes("Speak in verse.")];

itOn(["copilot"], "--to uses a prompt file's agent and model, but no agent of VS Code's", FILES, async (here) => {
  const go = await here.sentBy("slash", "--to", "copilot", "go", "/name now");
  assert.deepEqual(routing(go), ["/name now", "large", true]);
  assert.deepEqual(routing(await here.sentBy("slash", "--to", "copilot", "plain")), ["Plain", "base", false]);
});

itOn(["copilot"], "in a chat a prompt is no command, and its agent is for one turn", FILES, async (here) => {
  const { stderr } = await here.attempt("sh", "-c", "printf '/go /name now\\nnext\\n' | slash chat --to copilot");
  // With a provider of the user's own, Copilot CLI does not say which model it started with.
  assert.match(stderr, /^slash: warning: the model "large" stays for the rest of the chat[^\n]*\n$/);
  assert.deepEqual(here.received.map(routing), [["\u2060/name now", "large", true], ["next", "large", false]], stderr);
});
