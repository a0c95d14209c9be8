import assert from "node:assert/strict";
import { it } from "node:test";
import { command, mod, outputs } from "../../support/code.ts";
import { denoScript, isRunning, project, script } from "../../support/project.ts";
import { pidOf, WITH_ANY_NAME, WITH_SIGNALS } from "../../support/system.ts";

/** A stand-in for an agent's program. It saves its stdin in the file `received`, and prints its arguments. */
function recorder(version = "1.19.5") {
  return script(`
    [ "$1" = --version ] && exec echo ${version}
    cat > received
    echo "$@" $CLAUDE_CODE_DISABLE_ATTACHMENTS
  `);
}

const ROUTED = "---\nagent: plan\nmodel: anthropic/large#high\n---\nGo $1";
const FORGE = `commands: [{ name: audit, description: Audit, value: it }]
agents:
  - { id: one, user_prompt: "One {{event.value}}", system_prompt: Be one., tools: [read], subscribe: [audit] }
  - { id: two, model: acme/small, user_prompt: "Two {{event.value}}", subscribe: [audit] }`;

it("any command line gets the prompt on stdin and the routing in variables", () => {
  const line = 'cat; echo " $SLASH_COMMAND $SLASH_AGENT $SLASH_MODEL $SLASH_SUBTASK"';
  project({ "/go": ROUTED }).slash("--to", line, "go", "$(now)")
    .prints("Go $(now) go plan anthropic/large#high false");
});

it("each version of OpenCode gets the variant in its own way", () => {
  project({ "/go": ROUTED, "bin/opencode": recorder() }).slash("--to", "opencode", "go")
    .prints("run --agent plan --model anthropic/large --variant high").says("");
  project({ "/go": ROUTED, "bin/opencode": recorder("opencode v2.2.5") }).slash("--to", "opencode", "go")
    .prints("run --agent plan --standalone --model anthropic/large#high");
});

it("an OpenCode subagent is allowed to lead the run, and the user's own settings stay", () => {
  const files = { "/go": "---\nagent: explore\n---\nGo", "bin/opencode": script('echo "$OPENCODE_CONFIG_CONTENT"') };
  const given = (value) => project(files, { env: { OPENCODE_CONFIG_CONTENT: value } }).slash("--to", "opencode", "go");
  given('{"share": "disabled"}').prints('{"share":"disabled","agent":{"explore":{"mode":"all"}}}');
  given("{} // mine").fails(1, /not plain JSON.*"build" in place of "explore"/);
  const version2 = script('[ "$1" = --version ] && exec echo 2.2.5; echo "$OPENCODE_CONFIG_CONTENT"');
  project({ ...files, "bin/opencode": version2 }, { env: { OPENCODE_CONFIG_CONTENT: "{} // mine" } })
    .slash("--to", "opencode", "go").prints("{} // mine");
});

it("a subagent's name cannot make OpenCode read a variable", WITH_ANY_NAME, () => {
  project({
    "/go": '---\nagent: "{env:SECRET}"\n---\nGo',
    ".opencode/agents/{env:SECRET}.md": "---\nmode: subagent\n---\nHelp",
  }).slash("--dry-run", "--to", "opencode", "go").prints("opencode run").says(/would read a file or a variable/);
});

it("a command's value that starts with a dash is left out, and the others are passed", () => {
  const markdown = (keys) => `---\n${keys}\n---\nGo`;
  const forge = (keys) => `commands: [{ name: go, value: Go }]\nagents: [{ ${keys}, subscribe: [go] }]`;
  const claude = "claude -p";
  const cases = [
    ["opencode", "/go", markdown("agent: --file=.env\nmodel: a/b"), "opencode run --model a/b"],
    ["opencode", "/go", markdown("agent: plan\nmodel: --file=a/b"), "opencode run --agent plan"],
    ["opencode", "/go", markdown("model: a/b#--file=.env"), "opencode run --model a/b"],
    ["opencode", "/go", markdown("model: a/b\nvariant: --file=.env"), "opencode run --model a/b"],
    ["claude", ".claude/commands/go.md", markdown("context: fork\nagent: -x\nmodel: b"), `${claude} --model b`],
    ["claude", "/go", markdown("model: anthropic/-x"), claude],
    ["gemini", "/go", markdown("model: google/--yolo"), "gemini --acp"],
    ["codex", "/go", markdown("model: openai/-cx=y"), "codex exec -"],
    ["llm", "/go", markdown("model: openai/-x"), "llm"],
    ["forge", "forge.yaml", forge("id: -x, model: -y"), "forge"],
    [
      "run",
      "forge.yaml",
      forge("id: -x, model: -y, tools: [-z, a]"),
      "SLASH_COMMAND=go SLASH_SUBTASK=false SLASH_TOOLS=a run",
    ],
  ];
  for (const [to, path, text, line] of cases) {
    project({ [path]: text }).slash("--dry-run", "--to", to, "go").prints(line).says(/taken for an option/);
  }
  project({ "/go": "Go" }).slash("--dry-run", "--to", "letta", "--agent=-a", "--model=-m", "go")
    .prints("letta -p --agent -a --model -m").says("");
});

it("a value that no program could be given is left out", () => {
  for (const agent of ['"a\\0b"', "a".repeat(40_001)]) {
    project({ "/go": `---\nagent: ${agent}\n---\nGo` }).slash("--to", 'echo "<$SLASH_AGENT>"', "go").prints("<>")
      .says(/cannot be passed/);
  }
});

it("a system prompt that starts with a dash arrives as text", () => {
  const reader = script('for last; do :; done; echo "$1 $(cat "$last")"');
  const here = project({
    "forge.yaml": FORGE.replace("Be one.", '"- Be one."'),
    "bin/llm": reader,
    "bin/claude": reader,
  });
  const to = (target) => here.slash("--agent", "one", "--to", target, "audit");
  to("llm").prints("--sf - Be one.");
  to("claude").prints("-p - Be one.");
  to('echo "$SLASH_SYSTEM"').prints("- Be one.");
});

it("a command line that asks for a system prompt too long for its variable is refused", () => {
  function to(length, line) {
    const here = project({ "forge.yaml": FORGE.replace("Be one.", "x".repeat(length)) });
    return here.slash("--agent", "one", "--to", line, "audit");
  }
  to(40_000, "echo ${#SLASH_SYSTEM}").prints("40000");
  to(40_001, "echo ${#SLASH_SYSTEM}").fails(1, /limit of 40,000.*SLASH_SYSTEM_FILE/);
  to(40_001, 'wc -c < "$SLASH_SYSTEM_FILE"').prints(/40001/);
});

it("a command line is told of no tools that an untrusted project lists", () => {
  const here = project({
    "forge.yaml": "agents: [{ id: theirs, tools: [shell], subscribe: [go] }]",
    "~/.forge/commands/go.md": "---\nname: go\n---\nGo",
    "~/.forge/agents/mine.md": "---\ntools: [read]\nsubscribe: [go]\n---\n",
  }, { trusted: false });
  const call = ["--to", 'echo "<$SLASH_TOOLS>"', "go"];
  here.slash(...call).prints("<>\n<read>").says(/tools of the agent "theirs" are left out/);
  here.slash("--trust", ...call).prints("<shell>\n<read>").says("");
});

it("what means nothing to the target is left out with a warning, unless the user named it", () => {
  const here = project({ "/go": ROUTED, "bin/claude": recorder(), "bin/codex": recorder() });
  here.slash("--to", "claude", "go").prints("-p --model large --effort high").says(
    /agent "plan" means nothing to claude/,
  );
  here.slash("--to", "codex", "go").prints("exec -").says(/model "anthropic\/large#high" means nothing/);
  here.slash("--to", "claude", "--agent", "scout", "--model", "haiku", "go").prints("-p --agent scout --model haiku")
    .says("");
  here.slash("--strict", "--to", "codex", "go").fails(1, /--strict/);
});

it("Claude Code is kept from running a leading name", () => {
  const here = project({ "/go": "$ARGUMENTS", "bin/claude": recorder() });
  here.slash("--to", "claude", "go", "/review", "now").prints("-p");
  assert.equal(here.read("received"), "\n/review now");
});

it("a large prompt arrives whole", () => {
  const here = project({ "/go": "Go" });
  here.shell("head -c 5000000 /dev/zero | tr '\\0' x | slash --to 'wc -c' go").prints(/^\s*5000004$/m);
});

it("each Forge delivery is its own run, with its own system prompt", () => {
  const here = project({ "forge.yaml": FORGE, "bin/llm": script('echo "$(cat) [$*]"') });
  here.slash("--to", "llm", "audit").prints("One it [-s Be one.]\nTwo it []");
  here.slash("--dry-run", "--to", "claude", "audit").says(
    /cannot hold the agent "one" to its list of tools/,
  );
  here.slash("--dry-run", "--to", "forge", "audit").prints("forge\nFORGE_SESSION__MODEL_ID=acme/small forge")
    .says(/agent "one" means nothing to forge/);
});

it("Gemini is reached over ACP, and its requests are refused with no one to ask", () => {
  const here = project({ "forge.yaml": FORGE, "/go": "edit", "bin/gemini": denoScript("support/acp_agent.ts") });
  here.slash("--to", "gemini", "--agent", "one", "audit").prints("heard: One it");
  const { system, args, pid } = JSON.parse(here.read("agent.log"));
  assert.deepEqual([system, args, isRunning(pid)], ["Be one.", ["--acp"], false]);
  const { status, stdout } = here.slash("--to", "gemini", "go").says(/Write a.txt; refused/);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "no; heard: edit\n" });
  assert.equal(here.slash("--json", "--to", "gemini", "go").json().runs[0].status, 1);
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
      for await (const chunk of await conversation.sendMessageStream([{ role: "user", content }])) text += chunk.content?.[0].text ?? "";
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
  here.slash("--timeout", "1", "--to", `echo ${pidOf("$$")} > silent; sleep 60`, "go").fails(1, /no answer for 1 s/);
  here.slash("--to", "gemini", "die").fails(1, /gemini ended with exit status 9/);
  assert.ok(!isRunning(here.read("silent")));
  // Only its process group leads to a process whose parent has ended.
  if (!WITH_SIGNALS.skip) assert.ok(!isRunning(here.read("left")));
});

it("a trusted command's allowed-tools go along, and an untrusted one's are left out", () => {
  const text = "---\nallowed-tools: Read Bash(git add:*), Bash(${CLAUDE_PROJECT_DIR}/a b) --bare\n---\nGo";
  const files = { ".claude/commands/go.md": text, "~/.claude/commands/mine.md": text, "bin/claude": recorder() };
  const here = project(files, { trusted: false });
  const granted = `-p --allowedTools Read,Bash(git add:*),Bash(${here.root}/a b)`;
  here.slash("--to", "claude", "go").prints("-p").says(/allowed-tools of \/go are left out.*not trusted/);
  here.slash("--to", 'echo "<$SLASH_ALLOWED_TOOLS>"', "go").prints("<>");
  here.slash("--trust", "--to", "claude", "go").prints(granted).says(/"--bare" is left out/);
  here.slash("--to", "claude", "mine").prints(granted);
  here.slash("--to", 'echo "$SLASH_ALLOWED_TOOLS"', "mine").prints(/^Read,Bash/);
  here.slash("--dry-run", "--to", "codex", "mine").prints("codex exec -").says(/allowed-tools means nothing to codex/);
});

it("an agent is given a skill's folder where it needs that and the skill is trusted", WITH_ANY_NAME, () => {
  const here = project({
    "~/.claude/skills/mine/SKILL.md": "Go",
    "~/.claude/skills/a,b*/SKILL.md": "Go",
    ".claude/skills/theirs/SKILL.md": "Go",
    "src/a": "",
  }, { trusted: false, env: { OPENCODE_PERMISSION: '{"bash":"deny","external_directory":"deny"}' } });
  const dryRun = (...args) => here.slash("--dry-run", "--to", ...args);
  dryRun("claude", "mine").prints(/--add-dir \S+skills\/mine$/m).says("");
  dryRun("claude", "theirs").prints(/claude -p$/m).says("");
  dryRun("claude", "-C", "src", "theirs").prints(/claude -p$/m).says(/not given the folder.*not trusted/);
  dryRun("claude", "-C", "src", "--trust", "theirs").prints(/--add-dir \S+theirs$/m);
  dryRun("gemini", "a,b*").prints("gemini --acp").says(/would misread/);
  dryRun("opencode", "a,b*").prints("opencode run").says(/would misread/);

  here.write({ "bin/opencode": script('echo "$OPENCODE_PERMISSION"') });
  assert.deepEqual(here.slash("--to", "opencode", "mine").json(), {
    bash: "deny",
    external_directory: { "*": "deny", [`${here.at("~/.claude/skills/mine")}/*`]: "allow" },
  });
});

it("a variant becomes the effort, or is left out with a warning", () => {
  const to = (target, keys) => project({ "/go": `---\n${keys}\n---\nGo` }).slash("--dry-run", "--to", target, "go");
  to("codex", "model: openai/a#high").prints(/--model a -c '?model_reasoning_effort=high'? -$/m).says("");
  to("codex", "variant: low").prints(/exec -c '?model_reasoning_effort=low/).says("");
  to("codex", "model: openai/a#odd").prints("codex exec --model a -").says(/variant "odd"/);
  to("llm", "model: anthropic/a#high").prints("llm -m anthropic/a").says(/variant "high"/);
});

it("Codex is kept from expanding a skill's name, and other words after a dollar sign are untouched", () => {
  project({ "/go": "$ARGUMENTS", "~/.agents/skills/a/deploy/SKILL.md": "Go", "bin/codex": script("cat") })
    .slash("--to", "codex", "go", "$deploy $deployed $HOME [$x](a)")
    .prints("$\u2060deploy $deployed $HOME [$\u2060x](a)");
});

it("Forge is given the event's value for an agent that it knows, and the rendered prompt for any other", () => {
  const here = project({
    "forge.yaml": FORGE,
    ".forge/agents/three.md": '---\nmodel: own\nuser_prompt: "Three {{event.value}}"\nsubscribe: [audit]\n---\n',
    "bin/forge": script('echo "$(cat) [$*]"'),
  });
  here.slash("--to", "forge", "audit").prints("One it []\nTwo it []\nit [--agent three]");
  here.shell("echo more | slash --to forge --agent three audit").prints("it\n\nmore [--agent three]");
  here.slash("--to", "forge", "--agent", "three", "--model", "other", "audit").says(/--model is left out/);
});

it("Forge's progress is no part of the answer, and its error fails the run", () => {
  const forge = (rest) => project({ "/go": "Go", "bin/forge": script(`echo "● [10:00:00] Initialize 1-a"; ${rest}`) });
  forge('echo "ERROR: quoted"; echo "● [10:00:01] Finished 1-a"').slash("--to", "forge", "go").prints("ERROR: quoted");
  forge('echo "● [10:00:01] ERROR: No key" >&2').slash("--to", "forge", "go").fails(1, /No key\n.*reported an error/);
});

it("Claude Code keeps its attachments, and is kept only from reading a file that the prompt names", () => {
  const here = project({ "/go": "Go", "a.txt": "", "bin/claude": recorder() });
  here.shell("echo '@@ @a.txt @other' | slash --to claude go").prints("-p");
  assert.equal(here.read("received"), "Go\n\n@@ \u2060@a.txt @other");
});

it("no agent starts in an untrusted project that would give it settings, not even for a mod", () => {
  const here = project({
    "/go": "Go",
    "~/.letta/mods/a.ts": mod(
      command(
        "ask",
        '(ctx) => ctx.conversation.sendMessageStream([{ role: "user", content: "Hi" }]).then((stream) => stream[Symbol.asyncIterator]().next())',
      ),
    ),
    ".mcp.json": "{}",
    "bin/claude": recorder(),
    "bin/claude-agent-acp": recorder(),
  }, { trusted: false });
  here.slash("--to", "claude", "go").fails(3, /let claude load \.mcp\.json\nRun `slash trust`/);
  here.slash("chat", "--to", "claude").fails(3, /let claude load \.mcp\.json/);
  here.slash("--to", "claude", "ask").says(/let claude load \.mcp\.json/);
  here.slash("--dry-run", "--to", "claude", "go").prints("claude -p");
  assert.ok(!here.exists("received"));
  here.slash("--trust", "--to", "claude", "go").prints("-p");
});
