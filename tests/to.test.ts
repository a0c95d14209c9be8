import assert from "node:assert/strict";
import { it } from "node:test";
import { command, mod, outputs } from "./support/code.ts";
import { denoScript, isRunning, project, script } from "./support/project.ts";

const recorder = (version = "1.19.5") =>
  script(`[ "$1" = --version ] && exec echo ${version}; cat > received; echo "$@" $CLAUDE_CODE_DISABLE_ATTACHMENTS`);
const routed = "---\nagent: plan\nmodel: anthropic/large#high\n---\nGo $1";
const FORGE = `commands: [{ name: audit, description: Audit, value: it }]
agents:
  - { id: one, user_prompt: "One {{event.value}}", system_prompt: Be one., tools: [read], subscribe: [audit] }
  - { id: two, model: acme/small, user_prompt: "Two {{event.value}}", subscribe: [audit] }`;

it("any command line gets the prompt on stdin and the routing in variables", () => {
  project({ "/go": routed }).slash(
    "--to",
    'cat; echo " $SLASH_COMMAND $SLASH_AGENT $SLASH_MODEL $SLASH_SUBTASK"',
    "go",
    "$(now)",
  )
    .prints("Go $(now) go plan anthropic/large#high false");
});

it("each version of OpenCode gets the variant in its own way", () => {
  project({ "/go": routed, "bin/opencode": recorder() }).slash("--to", "opencode", "go")
    .prints("run --agent plan --model anthropic/large --variant high").says("");
  project({ "/go": routed, "bin/opencode": recorder("opencode v2.2.5") }).slash("--to", "opencode", "go")
    .prints("run --agent plan --standalone --model anthropic/large#high");
});

it("an OpenCode subagent is let lead the run, and the user's own settings stay", () => {
  const files = { "/go": "---\nagent: explore\n---\nGo", "bin/opencode": script('echo "$OPENCODE_CONFIG_CONTENT"') };
  const given = (value) => project(files, { env: { OPENCODE_CONFIG_CONTENT: value } }).slash("--to", "opencode", "go");
  given('{"share": "disabled"}').prints('{"share":"disabled","agent":{"explore":{"mode":"all"}}}');
  given("{} // mine").prints("{} // mine");
});

it("what means nothing to the target is left out with a warning, unless the user named it", () => {
  const here = project({ "/go": routed, "bin/claude": recorder(), "bin/codex": recorder() });
  here.slash("--to", "claude", "go").prints("-p --model large 1").says(/agent "plan" means nothing to claude/);
  here.slash("--to", "codex", "go").prints("exec -").says(/model "anthropic\/large#high" means nothing/);
  here.slash("--to", "claude", "--agent", "scout", "--model", "haiku", "go").prints("-p --agent scout --model haiku 1")
    .says("");
  here.slash("--strict", "--to", "codex", "go").fails(1, /--strict/);
});

it("Claude Code is kept from running a leading name", () => {
  const here = project({ "/go": "$ARGUMENTS", "bin/claude": recorder() });
  here.slash("--to", "claude", "go", "/review", "now").prints("-p 1");
  assert.equal(here.read("received"), "\n/review now");
});

it("a large prompt arrives whole", () => {
  project({ "/go": "Go" }).shell("head -c 5000000 /dev/zero | tr '\\0' x | slash --to 'wc -c' go").prints(
    /^\s*5000004$/m,
  );
});

it("each Forge delivery is its own run, with its own system prompt", () => {
  const here = project({ "forge.yaml": FORGE, "bin/llm": script('echo "$(cat) [$*]"') });
  here.slash("--to", "llm", "audit").prints("One it [-s Be one.]\nTwo it []").says(
    /cannot hold the agent "one" to its list of tools/,
  );
  here.slash("--dry-run", "--to", "forge", "audit").prints(
    "forge --agent one\nFORGE_SESSION__MODEL_ID=acme/small forge --agent two",
  ).says("");
});

it("Gemini is reached over ACP, and its requests are refused with no one to ask", () => {
  const here = project({ "forge.yaml": FORGE, "/go": "edit", "bin/gemini": denoScript("support/acp_agent.ts") });
  here.slash("--to", "gemini", "--agent", "one", "audit").prints("heard: One it");
  const { system, args, pid } = JSON.parse(here.read("agent.log"));
  assert.deepEqual([system, args, isRunning(pid)], ["Be one.", ["--acp"], false]);
  here.slash("--to", "gemini", "go").prints("no; heard: edit").says(/Write a.txt; refused/);
});

it("output contacts no agent", () => {
  const here = project({ "~/.letta/mods/a.js": mod(outputs("say", '"hi"')) });
  here.slash("--to", "touch contacted", "say").prints("hi");
  assert.ok(!here.exists("contacted"));
});

it("a mod talks to the target, and a fork remembers what came before it", () => {
  const run = `async (ctx) => {
    const ask = async (conversation, content) => {
      let text = "";
      for await (const chunk of await conversation.sendMessageStream([{ role: "user", content }])) text += chunk.content[0].text;
      return text;
    };
    await ask(ctx.conversation, "first");
    const answer = await ask(await ctx.conversation.fork(), "second");
    return { type: "output", output: answer + " " + (await ctx.conversation.getHistory()).length };
  }`;
  const here = project({ "~/.letta/mods/a.js": mod(command("ask", run)) });
  here.slash("--to", "tr a-z A-Z", "ask").prints(/<USER>\nFIRST\n[^]*SECOND 2/);
  here.slash("ask").fails(1, /needs a model.*--to/);
});

it("an agent that is missing, fails or never answers is named, and nothing is left of it", () => {
  const here = project({ "/go": "Go", "/die": "die", "bin/gemini": denoScript("support/acp_agent.ts") });
  here.slash("--to", "letta", "go").fails(1, /letta is not installed/);
  here.slash("--to", "sleep 60 >/dev/null 2>&1 & echo $! > left; exit 7", "go").fails(7, /exit status 7/);
  here.slash("--timeout", "1", "--to", "echo $$ > silent; sleep 60", "go").fails(1, /no answer for 1 s/);
  here.slash("--to", "gemini", "die").fails(1, /gemini ended with exit status 9/);
  assert.deepEqual([here.read("left"), here.read("silent")].map(isRunning), [false, false]);
});
