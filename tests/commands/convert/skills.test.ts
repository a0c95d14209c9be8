import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { link, project } from "../../support/project.ts";
import { WITH_MODES } from "../../support/system.ts";

const skill = (name, body = "Go.") => `---\nname: ${name}\ndescription: Does it\n---\n${body}\n`;
const PDF = { ".claude/skills/pdf/SKILL.md": skill("pdf") };

it("a skill moves with its keys, files, links and run bits, and --check compares them all", WITH_MODES, () => {
  const here = project({
    ".claude/skills/pdf/SKILL.md": "---\ndescription: Fills: forms\nmetadata:\n  a: 1\n---\nGo.",
    ".claude/skills/pdf/bin/fill": { script: "echo filled" },
    ".claude/skills/pdf/run": link("bin/fill"),
    ".claude/skills/pdf/.env": "secret",
    ".gitignore": "/.claude/skills/pdf/.env",
  });
  const convert = (...more) => here.slash("convert", "--into", "codex", ...more);
  convert().prints(/^write/).says(/git ignores, such as .env/);
  assert.match(
    here.read(".codex/skills/pdf/SKILL.md"),
    /metadata:\n {2}a: 1\nname: pdf\ndescription: .Fills: forms.\n/,
  );
  assert.ok(!here.exists(".codex/skills/pdf/.env"));
  here.shell(".codex/skills/pdf/run").prints("filled");
  convert("--check").prints("");
  fs.chmodSync(here.at(".codex/skills/pdf/bin/fill"), 0o644);
  convert().fails(1, /--force/);
  convert("--force").prints(/^replace/);
  assert.deepEqual(fs.readdirSync(here.at(".codex/skills")), ["pdf"]);
});

it("no link leads a skill's copy outside", () => {
  const here = project({ ...PDF, ".claude/skills/pdf/key": link("~/key"), "~/key": "secret" });
  here.slash("convert", "--into", "codex").fails(1, /key is a link out of its folder/);
  here.slash("convert", "--into", "codex", "--lossy").prints(/^write/);
  assert.deepEqual(fs.readdirSync(here.at(".codex/skills/pdf")), ["SKILL.md"]);
});

it("--force does not replace a folder that holds other skills", () => {
  const here = project({ ...PDF, ".codex/skills/pdf/fill/SKILL.md": skill("fill") });
  here.slash("convert", "--into", "codex", "--force").fails(1, /holds the original/);
});

it("a host gets no second skill of one name", () => {
  const here = project(PDF);
  here.slash("convert", "--into", "opencode").prints("").says(/already sees this skill/);
  here.slash("convert", "--into", "skills").prints(/^write/);
  here.slash("convert", "--into", "codex").prints("").says(/already sees this skill, at .agents/);
  here.write({ ".agents/skills/pdf/SKILL.md": skill("pdf", "Another.") });
  here.slash("convert", "--into", "codex").fails(1, /another skill called pdf/);
});

it("a copy is left out where it would cost Codex a skill of that name", () => {
  const here = project({ ".codex/skills/pdf/SKILL.md": skill("pdf", "Read it.") });
  here.slash("convert", "--into", "skills").fails(1, /Codex would see both .* and load neither/);
  here.slash("convert", "--into", "claude").prints(/^write/);
});

it("of two names that respell alike, the one already so spelt is written", () => {
  const here = project({ "/A_b": "Other", "/a-b": "Spelt", "/C_d": "Respelt" });
  here.slash("convert", "--into", "codex").says(/respelt c-d[^]*left out \/A_b .* is taken/);
  assert.match(here.read(".codex/skills/a-b/SKILL.md"), /Spelt/);
  here.slash("new", "--host", "codex", "E_f").fails(2, /try e-f/);
});

it("a plugin converts from its path, and its root is never copied unfilled", () => {
  const here = project({
    "kit/.claude-plugin/plugin.json": { name: "kit" },
    "kit/commands/go.md": "See ${CLAUDE_PLUGIN_ROOT}/notes",
    "kit/skills/own/SKILL.md": skill("own", "Run ${CLAUDE_PLUGIN_ROOT}/skills/own/x"),
    "kit/skills/key/SKILL.md": "---\nallowed-tools: Bash(${CLAUDE_PLUGIN_ROOT}/x)\n---\nGo",
  });
  here.slash("convert", "--into", "claude", "./kit").says(/left out \/go/).says(/left out \/key/);
  assert.match(here.read(".claude/skills/own/SKILL.md"), /Run \$\{CLAUDE_SKILL_DIR\}\/x/);
  here.slash("convert", "--into", "claude", "--lossy", "./kit").prints(/write/);
  assert.match(here.read(".claude/commands/go.md"), /See \.\/kit\/notes/);
  assert.match(here.read(".claude/skills/key/SKILL.md"), /Bash\(\.\/kit\/x\)/);
  here.slash("convert", "--into", "claude", "--check").fails(2, /nothing to convert/);
});

it("an untrusted path does not become the user's own", () => {
  const here = project({ "kit/commands/go.md": "!`ls`" }, { trusted: false });
  here.slash("convert", "--into", "claude", "--user", "./kit").fails(3, /not trusted/);
});

it("text that OpenCode 1 would run in a skill is a loss", () => {
  const here = project({ ".codex/skills/go/SKILL.md": skill("go", "Write !`ls`") });
  here.slash("convert", "--into", "opencode").fails(1, /would run the text/);
});

it("an installed extension's command can be named, and so can Codex's old prompts", () => {
  const here = project({
    "~/.gemini/extensions/kit/gemini-extension.json": { name: "kit", version: "1" },
    "~/.gemini/extensions/kit/skills/hi/SKILL.md": skill("hi"),
    ".codex/prompts/old.md": "Old",
  });
  here.slash("convert", "--into", "codex", "--user", "kit:hi").prints(/~\/.codex\/skills\/kit-hi\/SKILL.md/);
  here.slash("convert", "--into", "codex", "old").prints(/ .codex\/skills\/old\/SKILL.md/);
});
