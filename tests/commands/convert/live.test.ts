import assert from "node:assert/strict";
import fs from "node:fs";
import { normalize } from "node:path";
import { it } from "node:test";
import { cacheOf, claudePlugins } from "../../support/installed.ts";
import { link, project, quote } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";
import { WITH_TMPDIR } from "../../support/system.ts";

const command = (body, keys = "") => `---\ndescription: Does it\n${keys}---\n${body}\n`;
const REVIEW = { ".claude/commands/review.md": command("Against $0: !`echo the-diff`", "argument-hint: <base>\n") };
const copyOf = (name, folder = ".codex") => `${folder}/skills/${name}/SKILL.md`;
const convert = (here, ...more) => here.slash("convert", "--into", "codex", "--live", ...more);

/** The line that a copy has the agent run, with these words in it. */
function lineOf(here, file, words = "") {
  const [line] = here.read(file).match(/slash run .*/);
  return line.replace(/WORDS'$/, () => quote(words).slice(1));
}
const follow = (here, name, words) => here.shell(lineOf(here, copyOf(name), words));

it("--live writes exactly what it can, and for the rest a skill that calls slash", () => {
  const here = project({ ...REVIEW, "/plain": command("Just text") });
  here.slash("convert", "--into", "codex", "review").fails(1, /--live writes a copy that calls slash/);
  convert(here).prints(/^write.*\nwrite/);
  assert.match(here.read(copyOf("plain")), /kind=exact[^]*Just text/);
  assert.match(here.read(copyOf("review")), /kind=live/);
  assert.doesNotMatch(here.read(copyOf("review")), /the-diff/);
  follow(here, "review", "main").prints("Against main: the-diff");
  here.slash("review", "main").prints("Against main: the-diff");
  here.write({ ".claude/commands/review.md": command("Now !`echo new`") });
  convert(here, "--check").prints("");
  follow(here, "review").prints("Now new");
});

it("Forge gets a live copy as a skill", () => {
  const here = project(REVIEW);
  here.slash("convert", "--into", "forge", "--live").prints(/^write/);
  assert.match(here.read(".forge/skills/review/SKILL.md"), /slash run .* --original \S+review.md/);
});

it("the words arrive as typed, from any folder of any checkout, and stdin is not read", () => {
  const here = project({ "/say": command("<$ARGUMENTS>"), "sub/.opencode/commands/say.md": "Nearer" });
  convert(here);
  const words = `it's "a  b" $HOME \`id\` \\ --json\nnotes.md -`;
  here.shell(
    `cp -r . ../other && rm -r .opencode && cd ../other/sub && echo piped | ${lineOf(here, copyOf("say"), words)}`,
  ).prints(`<${words}>`);
});

it("the call reaches its own original, whatever else has the name", () => {
  const here = project({
    ".claude/commands/trust.md": command("A verb $ARGUMENTS"),
    ".claude/commands/git/it's mine.md": command("Odd $ARGUMENTS"),
    ".claude/commands/ship.md": command("The project's $ARGUMENTS"),
    "opencode.json": { command: { one: { template: "One $1" }, two: { template: "Two $1" } } },
  });
  convert(here);
  here.write({ "/ship": "OpenCode's", "~/.claude/commands/ship.md": "The user's", "/two": "A file's" });
  follow(here, "trust", "x").prints("A verb x");
  follow(here, "git-it-s-mine", "x").prints("Odd x");
  follow(here, "ship", "x").prints("The project's x");
  follow(here, "two", "x").prints("Two x");
});

it("an installed plugin's command is reached after an update, and past a file of its name", () => {
  const here = project();
  const files = { "commands/go.md": command("In ${CLAUDE_PLUGIN_ROOT} $ARGUMENTS") };
  const install = (version) => {
    const installPath = cacheOf("kit", here.home).replace("1.0.0", version);
    const all = Object.entries(claudePlugins({ kit: { files, record: { installPath } } }, { home: here.home }));
    here.write(
      Object.fromEntries(all.map(([path, text]) => [path.replace(here.home, "~").replace("1.0.0", version), text])),
    );
    return installPath;
  };
  const first = install("1.0.0");
  convert(here, "kit:go").prints(/^write/);
  fs.rmSync(first, { recursive: true });
  const second = install("2.0.0");
  here.write({ ".claude/commands/kit/go.md": "The project's" });
  here.shell(lineOf(here, copyOf("kit-go", "~/.codex"), "x")).prints(`In ${normalize(second)} x`);
});

it("an original given by path is reached: loose, outside the project, or in a plugin with no manifest", () => {
  const here = project({
    "pack/commands/loose.md": command("Loose $0", "argument-hint: <x>\n"),
    "../beside/commands/far.md": command("Far $ARGUMENTS"),
    "shop/.claude-plugin/marketplace.json": { name: "shop", plugins: [{ name: "kit", source: "./kit" }] },
    "shop/kit/commands/listed.md": command("In ${CLAUDE_PLUGIN_ROOT}"),
  });
  convert(here, "./pack", "../beside", "./shop").says(/works only where ..\/beside/);
  follow(here, "loose", "x").prints("Loose x");
  follow(here, "far", "x").prints("Far x");
  follow(here, "listed").prints(`In ${here.at("shop/kit")}`);
  assert.ok(!lineOf(here, copyOf("far")).includes(here.at("..")));
});

it("a linked worktree reaches an original that only the main checkout has", () => {
  const here = project(REVIEW);
  here.shell("git -c user.name=a -c user.email=a@b.c commit -q --allow-empty -m a && git worktree add -q ../side");
  here.shell("cd ../side && slash convert --into codex --live").prints(/^write/);
  const line = lineOf(here, `../side/${copyOf("review")}`, "x");
  for (const folder of [".", "../side"]) here.shell(`cd ${folder} && ${line}`).prints("Against x: the-diff");
});

it("a live copy never calls itself, or another command in its original's place", () => {
  const here = project({ ...REVIEW, "/review": link("../../.codex/skills/review/SKILL.md") });
  convert(here, "--from", "claude");
  fs.rmSync(here.at(".claude/commands/review.md"));
  follow(here, "review", "x").fails(2, /there is no file .\/.claude\/commands\/review.md/);
  here.write({ ".claude/commands/review.md": link("../../.codex/skills/review/SKILL.md") });
  follow(here, "review", "x").fails(2, /has no original called "review"/);
});

it("an untrusted project's blocks do not run, and slash asks nothing even on a terminal", needs(), async () => {
  const here = project(REVIEW, { trusted: false });
  convert(here).prints(/^write/);
  await inTerminal(here, async (terminal) => {
    terminal.enter(`${lineOf(here, copyOf("review"), "x")}; echo "status $?"`);
    await terminal.sees(/status 3/);
  });
});

it("a private file's text stays out, and a link to one gets no live copy", () => {
  const here = project({
    "opencode.json": { command: { key: { template: "Use {file:~/key}" } } },
    "~/key": "SECRET",
    "~/mine.md": "---\ndescription: SECRET\n---\n$1",
    "/mine": link("~/mine.md"),
  });
  here.slash("convert", "--into", "codex", "key").fails(1, /would hold the text.*--live/);
  convert(here).says(/left out \/mine: its copy would hold the text of ~\/mine.md/);
  here.shell("grep -rl SECRET .codex; ls .codex/skills").prints("key");
  follow(here, "key").prints("Use SECRET");
});

it("a description stays text, and a path that the host would fill gets no live copy", () => {
  const description = "x: !`touch RAN` $ARGUMENTS\n---\nname: other";
  const here = project({
    "/a": `---\ndescription: ${JSON.stringify(description)}\nagent: plan\n---\nGo`,
    "/b$ARGUMENTS": command("Go", "agent: plan\n"),
  });
  here.slash("convert", "--into", "claude", "--live").says(/without its agent/).says(/name or path for syntax/);
  const [copy] = here.slash("list", "--json", "--from", "claude").json();
  assert.deepEqual([copy.name, copy.description], ["a", description]);
  assert.deepEqual(fs.readdirSync(here.at(".claude/skills")), ["a"]);
});

it("what only a user may call stays so, or that is a loss", () => {
  const here = project({
    ".claude/skills/launch/SKILL.md": command("Go $ARGUMENTS", "disable-model-invocation: true\n"),
  });
  here.slash("convert", "--into", "codex,gemini", "--live").prints(/^write/);
  assert.match(here.read(".codex/skills/launch/agents/openai.yaml"), /allow_implicit_invocation: false/);
  assert.ok(!here.exists(".gemini/skills"));
  here.shell(lineOf(here, ".gemini/commands/launch.toml", "x")).prints(/^Go x$/m);
  here.shell("rm -r .codex");
  here.slash("convert", "--into", "skills", "--live").fails(1, /only a user may call it/);
});

it("a command whose blocks run is kept from the model, or the copy tells it to ask", () => {
  const here = project({ ...REVIEW, "/explain": command("Explain $1") });
  here.slash("convert", "--into", "codex,gemini", "--live").says(/in Gemini CLI the model can choose it/);
  assert.ok(here.exists(".codex/skills/review/agents/openai.yaml"));
  assert.ok(!here.exists(".codex/skills/explain/agents"));
  assert.match(here.read(copyOf("review", ".gemini")), /only if the user asked/);
});

it(
  "a long prompt is also saved, for this user alone; with no place for that, it says how to get the rest",
  WITH_TMPDIR,
  () => {
    const text = "A line.\n".repeat(2000).trim();
    const here = project({ "/long": command(`$1 ${text}`), "/short": command("$1") });
    convert(here);
    follow(here, "short", "x").prints("x").says("");
    const [path] = follow(here, "long", "x").prints(`x ${text}`).stderr.match(/\S+$/m);
    assert.equal(fs.readFileSync(path, "utf8"), `x ${text}\n`);
    assert.equal(fs.statSync(path).mode & 0o777, 0o600);
    here.shell(`TMPDIR=/dev/null/none ${lineOf(here, copyOf("long"), "x")}`).prints(`x ${text}`).says(
      /run the line again/,
    );
  },
);

it("--original refuses the options that it would not heed", () => {
  project(REVIEW).slash("run", "--json", "--original", "./.claude/commands/review.md", "review").fails(2, /--json/);
});

it("of two originals with one name, the second gets a live copy under its plugin's name, and keeps that", () => {
  const plugin = (name) => ({
    [`shop/${name}/.claude-plugin/plugin.json`]: { name },
    [`shop/${name}/commands/setup.md`]: command(`Set up ${name}`),
  });
  const here = project({ ...plugin("a"), ...plugin("b") });
  convert(here, "./shop").prints(/^write.*\nwrite/);
  assert.match(here.read(copyOf("setup")), /Set up a/);
  follow(here, "b-setup").prints("Set up b");
  here.slash("convert", "--check").prints("");
  convert(here, "./shop/b").prints(/^keep .*b-setup/);
  assert.deepEqual(fs.readdirSync(here.at(".codex/skills")).sort(), ["b-setup", "setup"]);
});

it("a long prompt that cannot be saved is never to be called for again if it has a block", WITH_TMPDIR, () => {
  const here = project({ "/long": command(`!\`mv "$TMPDIR" gone\` ${"A line.\n".repeat(2000)}`) });
  convert(here);
  follow(here, "long").prints(/A line/).says(/if it was cut, stop, and tell the user/);
});
