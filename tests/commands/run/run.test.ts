import assert from "node:assert/strict";
import { it } from "node:test";
import { link, project } from "../../support/project.ts";
import { WITH_FIFOS } from "../../support/system.ts";

it("stdout holds the prompt alone", () => {
  const { stdout, stderr } = project({ "/say": "\n Say $ARGUMENTS \n" }).slash("say", "--json", "it");
  assert.deepEqual([stdout, stderr], [
    "Say --json it\n",
    "slash: --json went to /say as an argument; slash's own options go before the name\n",
  ]);
});

it("--json says where a command is from and where it goes", () => {
  const here = project({
    "/go": "---\ndescription: Go\nagent: deep\n---\nGo",
    "~/.config/opencode/agents/deep.md": "---\nmode: subagent\nmodel: a/b\n---",
    "opencode.json": { agent: { deep: { variant: "high" } } },
  });
  assert.deepEqual(here.slash("--json", "go").json(), {
    name: "go",
    host: "opencode",
    scope: "project",
    source: ".opencode/commands/go.md",
    description: "Go",
    type: "prompt",
    prompt: "Go",
    agent: "deep",
    model: "a/b#high",
    subtask: true,
    warnings: [],
  });
});

it("a file saved on Windows gives the same as a clean one", () => {
  project({ "/go": "\ufeff---\r\ndescription: Go\r\n---\r\nOne\r\n!`echo a\r\necho b`\r\n" }).slash("go").prints(
    "One\na\nb",
  );
});

it("a file that is not UTF-8 is refused with the cause", () => {
  project({ "/go": Uint8Array.of(0xff, 0xfe, 71, 0) }).slash("go").fails(1, /go.md:1: .*save it as UTF-8/);
});

it("a JSON command takes its template from a file, and a variable as data", () => {
  const config =
    '{ // a comment\n "command": { "go": { "template": "{file:t.txt} {env:X}", "subtask": {env:YES}, } }, "key": "{file:gone}" }';
  const { prompt, subtask } = project({ "opencode.jsonc": config, "t.txt": "Go $1\n" }, {
    env: { X: "$1 !`x`", YES: "true" },
  }).slash("--json", "go", "on").json();
  assert.deepEqual([prompt, subtask], ["Go on $1 !`x`", true]);
});

it("a broken command fails with its line, costs no other and never falls through", () => {
  const here = project({
    "/go": "---\n\nsubtask: often\n---\nGo",
    "/fine": "Fine",
    "~/.opencode/commands/go.md": "Mine",
  });
  here.slash("go").fails(1, /go.md:3: "subtask" must be true or false/);
  here.slash("list").prints("fine\tFine").says(/go.md:3/);
});

it("a file too broken to give its names is warned of by the calls that it might have answered", () => {
  const here = project({ "opencode.json": '{ "command": {', "/near": "Near", "~/.opencode/commands/far.md": "Far" });
  here.slash("near").prints("Near").says("");
  here.slash("far").prints("Far").says(/opencode.json:1: invalid JSON/);
});

it("an unknown name exits 2 with the nearest", () => {
  project({ "/review": "Go" }).slash("reveiw").fails(2, /did you mean review/);
});

it("a name with spaces can be typed", () => {
  project({ ".github/prompts/a.prompt.md": "---\nname: Fix Issue\n---\nFix $ARGUMENTS" }).slash("/Fix Issue 12").prints(
    "Fix 12",
  );
});

it("a verb is always the verb, and says what it hides", () => {
  const here = project({ "/list": "Mine" });
  here.slash("list").prints("list\tMine").says(/slash \/list/);
  here.slash("/list").prints("Mine");
});

it("show and check say once what they hide, whether or not the call succeeds", () => {
  const here = project({ "/show": "Mine", "/check": "Mine", "/go": "Go" });
  const calls = ["show", "show go", "show gone", "show .", "show --help", "check", "check gone", "check --fix"];
  for (const call of calls.map((line) => line.split(" "))) {
    const notes = here.slash(...call).stderr.match(/is a verb; for .*/g) ?? [];
    assert.deepEqual(notes.map((note) => note.endsWith(`\`slash /${call[0]}\``)), [true], call.join(" "));
  }
});

it("the built-ins answer until a file overrides them", () => {
  const here = project({ "/share": "Mine" });
  here.slash("init", "briefly").prints(/AGENTS.md[^]*\n\nbriefly\n$/);
  here.slash("/help").prints(/^init\t/m);
  here.slash("undo").fails(1, /acts on an agent's conversation/);
  here.slash("share").prints("Mine");
});

it("a file runs wherever it lies, as the host that its path or --from names", () => {
  const here = project({
    "draft.md": "[$0] [$1]",
    "../other/.claude/commands/x.md": "[$0] !`basename $PWD`",
    "a.toml": 'prompt = "{{args}}!"',
  });
  here.slash("run", "./draft.md", "a", "b").prints("[$0] [a b]");
  here.slash("--from", "claude", "run", "./draft.md", "a", "b").prints("[a] [b]");
  here.slash("run", "../other/.claude/commands/x.md", "a").prints("[a] other");
  here.slash("run", "./a.toml", "a").prints("a!");
});

it("piped input follows the prompt, or takes the place of a last dash", () => {
  const here = project({ "/go": "<$ARGUMENTS>", "a.txt": "A" });
  here.shell("printf '  x\\n\\n' | slash go a").prints("<a>\n\n  x");
  here.shell("echo @a.txt | slash go a -").prints("<a @a.txt>");
  here.shell("echo x | slash --no-stdin go a").prints("<a>");
});

it("a silent pipe is waited for, and a silent socket is no input", WITH_FIFOS, () => {
  const here = project({ "/go": "Go" });
  here.shell('mkfifo said; (read -r line < said; echo "$line") | slash go 2> said').prints(
    /^Go\n\nslash: waiting for input/,
  );
  const connect = `import { spawn } from "node:child_process";
    spawn("slash", ["go"], { stdio: ["pipe", "inherit", "inherit"] }).on("exit", process.exit)`;
  here.write({ "parent.mjs": connect });
  here.shell("node parent.mjs").prints("Go").says(/warning: stdin is a socket that stayed silent/);
});

it("a closed pipe ends slash quietly", () => {
  project({ "/go": "!`seq 300000`" }).shell("set -o pipefail; slash go | head -n 1").prints("1").says("");
});

it("references give lines, folders and warnings", () => {
  const here = project({
    "/go": "@a.txt#L2-9 @d @b.bin @gone.txt @a.txt#7",
    "a.txt": "1\n2\n3",
    "d/e/f": "",
    "d/g": "",
    "b.bin": Uint8Array.of(0, 1),
  });
  here.slash("go").prints(
    '<file path="a.txt" lines="2-9">\n2\n3\n</file> <directory path="d">\ne/\ng\n</directory> @b.bin @gone.txt @a.txt#7',
  )
    .says(/gone.txt[^]*b.bin[^]*no line 7/);
  here.slash("--strict", "go").fails(1, /these 3 warnings/);
});

it("Gemini's folder is inserted whole, less what is ignored", () => {
  const files = {
    "d/a": "A",
    "d/e/b.log": "",
    "d/e/keep.log": "K",
    "d/e/.gitignore": "!keep.log\n.gitignore",
    ".gitignore": "*.log",
  };
  project({ ...files, ".gemini/commands/go.toml": 'prompt = "@{d}"' }).slash("go")
    .prints(
      "--- Start of content for directory: d ---\n--- a ---\nA\n--- e/keep.log ---\nK\n--- End of content for directory: d ---",
    );
});

it("each limit is named", () => {
  const here = project({
    "/big": "x".repeat(5 << 20),
    "/go": "$ARGUMENTS $ARGUMENTS",
    "/ref": "@huge.txt",
    "/part": "@huge.txt#L2",
    "huge.txt": "line\n".repeat(7 << 20),
  });
  here.slash("big").fails(1, /4 MiB/);
  here.slash("ref").fails(1, /32 MiB/);
  here.slash("part").prints(/>\nline\n</);
  here.shell("yes | slash go").fails(1, /32 MiB/);
  here.shell("head -c 20000000 huge.txt | slash go -").fails(1, /32 MiB/);
});

it("a JSON command is held to the limit for a file with all that it takes in", () => {
  const here = project({
    "opencode.json": {
      command: { once: { template: "{file:a.txt}" }, twice: { template: "{file:a.txt}{file:a.txt}" } },
    },
    "a.txt": "x".repeat(3 << 20),
  });
  assert.equal(here.slash("once").status, 0);
  here.slash("twice").fails(1, /opencode.json:\d+.*4 MiB/);
});

it("a file with a NUL byte is neither a command nor text for a reference", () => {
  const here = project({ "/wide": "G\0o\0", "/go": "@a.txt", "a.txt": "A\0B" });
  here.slash("wide").fails(1, /wide.md.*NUL byte/);
  here.slash("go").prints("@a.txt").says(/not UTF-8 text/);
});

it("the output of all the blocks counts towards the prompt's limit while they run", () => {
  const here = project({ "/go": "!`yes | head -c 20000000` !`yes | head -c 20000000` !`touch ran`" });
  here.slash("go").fails(1, /32 MiB/);
  assert.ok(!here.exists("ran"));
});

it("an error in a configuration does not copy its line, which may hold a key, into a log", () => {
  const here = project({
    "opencode.json": '{ "key": "secret", "command": { "go": { "template": "{file:gone.md}" } } }',
  });
  const { stderr } = here.slash("go").fails(1, /opencode.json:1/);
  assert.doesNotMatch(stderr, /secret/);
});

it("the list follows links, skips loops, and with --all says what hides what", () => {
  const here = project({
    "/go": "Go",
    "/README": "",
    "kit/x.md": "X",
    ".opencode/commands/kit": link("../../kit"),
    "kit/loop": link("."),
    "/dead": link("gone"),
    ".cursor/commands/go.md": "Go",
  });
  here.slash("list").prints("go\tGo\nkit/x\tX").says("");
  here.slash("list", "--all").prints(
    /README.md: hidden\n[^]*\.cursor\/commands\/go.md: shadowed by \.opencode\/commands\/go.md\n[^]*built-in/,
  );
});

it("with no commands, the list says where it looked and how to start", () => {
  project().slash("list").prints("").says(/\.opencode\/commands[^]*~\/\.claude\/commands[^]*slash new/);
});

it("help lists the verbs, and --version the version", () => {
  const here = project();
  here.slash("--help").prints(/--dry-run[^]*trust/);
  here.slash("convert", "--help").prints(/--into <HOST>/);
  here.slash("--version").prints(/^slash \d+\.\d+\.\d+\n$/);
});

it("--edit opens the file that a link leads to, where a checkout saved the link as text", () => {
  const here = project({ "/go": "../../prompts/go.md", "prompts/go.md": "Go" });
  here.slash("--dry-run", "--edit", "go").prints(here.at("prompts/go.md"));
});

it("--quiet hides warnings and notes, and keeps what explains a failure", () => {
  const here = project({ "/go": "See @docs/gone.md", "/outer": "!`slash -q go`", "/list": "Hidden" });
  here.slash("-q", "go", "--json").prints("See @docs/gone.md\n\n--json").says("");
  here.slash("outer").prints("See @docs/gone.md").says("");
  here.slash("list", "-q").says("");
  assert.equal(here.slash("-q", "--json", "go").says("").json().warnings.length, 1);
  here.slash("-q", "--strict", "go").fails(1, /no such file[^]*--strict fails/);
  here.slash("-q", "none").fails(2, /unknown command/);
  here.slash("-q", "--to", "exit 4", "go").fails(4, /exit status 4/);
});

it("--max-tokens fails a larger prompt before any agent starts, and counts a system prompt", () => {
  const here = project({
    "/go": "Read $ARGUMENTS",
    "big.txt": "word ".repeat(1_000_000),
    "forge.yaml": {
      commands: [{ name: "audit", value: "Go" }],
      agents: [{ id: "a", system_prompt: "word ".repeat(200), subscribe: ["audit"] }],
    },
  });
  here.slash("--max-tokens", "100", "go", "this").prints("Read this");
  for (const call of [["go", "@big.txt"], ["audit"]]) {
    here.slash("--max-tokens", "100", "--to", "touch started", ...call).fails(1, /over --max-tokens 100/);
  }
  assert.ok(!here.exists("started"));
  here.slash("--max-tokens", "1k", "go").fails(2, /--max-tokens takes a whole number/);
});
