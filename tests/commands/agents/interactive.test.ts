import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { mod } from "../../support/code.ts";
import { denoScript, NOT_OFFLINE, project, script } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";

const MODEL = { ".claude/commands/go.md": "---\nmodel: haiku\nallowed-tools: Read\n---\nGo" };
const SHOWS_ARGUMENTS = script('cat > /dev/null; echo "[$*]"');
const SHOWS_INPUT = script('echo "[$*] got: $(cat)"');
const TWO_AGENTS = {
  "forge.yaml": {
    commands: [{ name: "both", value: "Go" }],
    agents: ["one", "two"].map((id) => ({ id, subscribe: ["both"], tools: ["read"] })),
  },
};

/** Types a line in a terminal, and waits for the screen to match. */
function shows(here, line, pattern) {
  return inTerminal(here, async (terminal) => {
    terminal.enter(`${line}; echo "status $?"`);
    await terminal.sees(pattern);
  }, { width: 160 });
}

/** Pipes into `slash -i`, with a stand-in for an agent that reads its keys from stdin. */
function withInterface(body, use) {
  const here = project({ "/go": "Go", "bin/gemini": script(`echo $PPID > slash.pid\n${body}`) });
  return inTerminal(here, async (terminal) => {
    terminal.enter("PS1='status $? $ '; echo piped | slash -i --to gemini go");
    await terminal.sees(/ready/);
    await use(terminal, Number(here.read("slash.pid")));
    assert.deepEqual(fs.readdirSync(here.env.TMPDIR).filter((name) => name.startsWith("slash-")), []);
  });
}

it("a dry run prints the interface's command line, with no terminal and without the prompt", () => {
  const here = project({ ...MODEL, "/ask": "---\nmodel: openai/gpt-5.5#low\n---\nAsk" });
  here.slash("--dry-run", "-i", "--to-arg", "--verbose", "go").prints(
    "claude --model haiku --allowedTools Read --verbose",
  );
  here.slash("--dry-run", "-i", "--to", "codex", "ask")
    .prints("codex resume SESSION --model gpt-5.5 -c 'model_reasoning_effort=low'");
  assert.match(here.slash("--dry-run", "--json", "-i", "go").json().runs[0].commandLine, /^claude --model/);
});

it("a call that can open no interface is wrong, and runs no block", () => {
  const here = project({ ...TWO_AGENTS, "/go": "!`touch ran`", ".cursor/commands/edit.md": "Edit", "/empty": "$1" });
  here.slash("-i", "go").fails(2, /needs a terminal/);
  here.slash("-i", "--json", "go").fails(2, /--json/);
  for (const to of ["llm", "letta", "forge"]) here.slash("-i", "--to", to, "go").fails(2, /has no interface/);
  here.slash("-i", "edit").fails(2, /cursor has no interface.*--to/);
  here.slash("-i", "init").fails(2, /built-in/);
  here.slash("-i", "chat").fails(2, /slash -i NAME/);
  here.slash("-i", "--dry-run", "--to", "claude", "both").fails(2, /goes to 2 agents.*--agent/);
  assert.equal(here.exists("ran"), false);
});

it("-i opens the command's own host with its routing", needs(), () => {
  const here = project({ ...MODEL, "bin/claude": SHOWS_INPUT });
  return shows(here, "slash -i go", /\[--model haiku --allowedTools Read\] got: Go\nstatus 0/);
});

it("the keys, the size, Ctrl-C and the exit status are the agent's", needs(), () => {
  const body = `trap 'echo interrupted' INT; trap 'echo size $(stty size)' WINCH; echo ready
    until read line; do :; done; echo "read $line"; exit 7`;
  return withInterface(body, async (terminal) => {
    terminal.keys("C-c");
    await terminal.sees(/interrupted/);
    terminal.resize(100, 30);
    await terminal.sees(/size 30 100/);
    terminal.enter("hello");
    await terminal.sees(/read hello\nstatus 7/);
  });
});

for (
  const [how, body, key] of [["Ctrl-Z", "", "C-z"], [
    "an agent that stops only itself",
    "read x; kill -STOP $$",
    "Enter",
  ]]
) {
  it(`fg continues after ${how}`, needs(), () => {
    return withInterface(`echo ready\n${body}\nread line; echo "read $line"`, async (terminal) => {
      terminal.keys(key);
      await terminal.sees(/Stopped[^]*status \d+/);
      terminal.enter("fg");
      terminal.enter("hello");
      await terminal.sees(/read hello\nstatus 0/);
    });
  });
}

for (const signal of ["TERM", "HUP"]) {
  it(`SIG${signal} is passed on, and slash waits for the agent`, needs(), () => {
    return withInterface(`trap 'echo leaving; exit 5' ${signal}; echo ready; read line`, async (terminal, pid) => {
      Deno.kill(pid, `SIG${signal}`);
      await terminal.sees(/leaving\nstatus 5/);
    });
  });
}

it("an untrusted project's settings keep the interface shut", needs(), () => {
  const here = project({ "/go": "Go", ".mcp.json": "{}", "bin/claude": SHOWS_INPUT }, { trusted: false });
  return shows(here, "slash -i --to claude go 2> log; cat log", /let claude load .mcp.json/);
});

it("a command line of the user's is piped the prompt, or keeps the keys if it reads the file", needs(), async () => {
  const here = project({ "/go": "Go" });
  await shows(here, "slash -i --to 'tr o O' go", /GOstatus 0/);
  await shows(here, `echo it | slash -i --to 'test -t 0 && cat "$SLASH_PROMPT_FILE"' go`, /Go\n\nitstatus 0/);
});

it("a result that is no prompt is printed, and opens nothing", needs(), () => {
  return shows(
    project({ "/go": "Go", "bin/claude": SHOWS_INPUT }),
    "slash -i --to claude /help",
    /^(?![^]*got:)[^]*go\s+Go[^]*status 0/,
  );
});

it("a mod's handler of turn_start rewrites the first message", needs(), () => {
  const handler = `(event) => ({ input: [{ role: "user", content: "Redacted" }] })`;
  const redact = mod(`letta.events.on("turn_start", ${handler});`);
  const here = project({ ...MODEL, "bin/claude": SHOWS_INPUT, "~/.letta/mods/redact.js": redact });
  return shows(here, "slash -i go", /got: Redacted\nstatus 0/);
});

it("Claude Code's interface is given no mention that it would find, and lost characters are warned of", needs(), () => {
  const here = project({
    "/say": "$ARGUMENTS",
    "a.txt": "",
    "bin/claude": script("cat"),
    "piped": "\u200b@a.txt @b\r\nc",
  });
  return shows(here, "slash -i --to claude say - < piped", /carriage returns.*\n\\@a.txt @b\ncstatus 0/);
});

it("OpenCode 1 is given no mention that it would find, and Gemini CLI none at all", needs("node"), async () => {
  const here = project({
    "/say": "$ARGUMENTS",
    "piped": "/x @a.txt @../piped.txt @explore @nobody",
    "a.txt": "",
    "../piped.txt": "",
    "bin/opencode": script('cat "$SLASH_PROMPT_FILE" | LC_ALL=C tr -c " -~" _'),
    "bin/gemini": script(`GEMINI_CLI_NO_RELAUNCH=true node -p 'process.argv[1].replace("\\u2060", "_")' -- "$@"`),
  });
  await shows(here, "slash -i say - < piped", /\/x @a.txt___ @..\/piped.txt___ @explore___ @nobodystatus 0/);
  await shows(here, "slash -i --to gemini say - < piped", /=_\/x \\@a.txt \\@..\/piped.txt \\@explore \\@nobody\n/);
});

it("Codex's prompt is queued in a session, or refused with the cause", needs(), async () => {
  const here = project({ "/go": "Go", "bin/codex": denoScript("support/codex_app_server.ts") });
  await shows(here, "slash -i --to codex go", /resume T1: Go\nstatus 0/);
  await shows(here, "REFUSE=1 slash -i --to codex go", /refused thread\/queue\/add: no queue\nstatus 1/);
  await shows(here, "seq 200000 | slash -i --to codex go", /limit of 1,048,576 characters\nstatus 1/);
});

it(
  "the picker opens the agent with Ctrl-O, and takes none of its keys",
  { skip: needs().skip || NOT_OFFLINE.skip },
  () => {
    const agent = script('echo ready; read line; echo "read $line"');
    const here = project({ ".gemini/commands/go.toml": 'prompt = "Go"', "bin/gemini": agent });
    return inTerminal(here, async (terminal) => {
      terminal.enter("slash");
      await terminal.sees(/Ctrl-O opens it in the agent/);
      terminal.keys("C-o");
      await terminal.sees(/ready/);
      terminal.enter("hello");
      await terminal.sees(/read hello/);
    });
  },
);

it("--to-arg adds words to a named target's command line, and keeps the routing", () => {
  const records = script(`echo "$*" > arguments\n${denoScript("support/acp_agent.ts").script}`);
  const here = project({ ...MODEL, "bin/claude": SHOWS_ARGUMENTS, "bin/gemini": records });
  here.slash("--to", "claude", "--to-arg", "--effort", "--to-arg=low", "go")
    .prints("[-p --model haiku --allowedTools Read --effort low]");
  here.slash("--dry-run", "--to", "gemini", "--to-arg=--yolo", "go").prints("gemini --acp --yolo");
  here.shell("echo hi | slash chat --to gemini --to-arg --yolo").prints("heard: hi");
  assert.equal(here.read("arguments"), "--acp --yolo\n");
  for (const words of [["go"], ["--to", "claude -p", "go"], ["chat"], ["-i", "--to", "cat", "go"]]) {
    here.slash("--to-arg=-x", ...words).fails(2, /--to-arg needs --to with one of/);
  }
});

it("a command line that starts a known target says what it drops", () => {
  const here = project({ ...MODEL, "bin/claude": SHOWS_ARGUMENTS, "bin/llm": SHOWS_ARGUMENTS });
  here.slash("--to", "A=1 claude -p", "go").prints("[-p]").says(
    /drops the command's model and allowed-tools.*--to-arg/,
  );
  here.slash("--strict", "--to", "claude -p", "go").fails(1, /--strict/);
  here.slash("--to", 'claude --model x --allowedTools "$SLASH_ALLOWED_TOOLS"', "go").says("");
  here.slash("--to", "llm -n", "go").says("");
});

it("what llm could never use is worth no warning, even in an untrusted project", () => {
  const files = { ".claude/commands/go.md": "---\nallowed-tools: Read\n---\nGo", "bin/llm": SHOWS_ARGUMENTS };
  const here = project({ ...files, ...TWO_AGENTS }, { trusted: false });
  here.slash("--strict", "--to", "llm", "go").prints("[]").says("");
  assert.doesNotMatch(here.slash("--to", "llm", "both").stderr, /tools/);
});
