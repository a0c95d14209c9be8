import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { it } from "node:test";
import { link, project, script } from "../support/project.ts";
import { withSlashes } from "../support/system.ts";

const GIT = "git -c user.name=A -c user.email=a@example.com -c protocol.file.allow=always";
const SIDE = ["-C", "../side"];

/** An untrusted repository with the command `go` committed, a worktree at `../side`, and these untracked files. */
function withWorktree(files = {}, setUp = "") {
  const here = project({ "/go": "!`echo ran`" }, { trusted: false });
  here.shell(`set -e; git add -A; ${GIT} commit -m Start; git worktree add ../side; ${setUp}`).prints(/^/);
  return here.write(files);
}

const runsIn = (here, folder) => here.slash("-C", folder, "go").prints("ran");
const isRefusedIn = (here, folder) => here.slash("-C", folder, "go").fails(3, /not trusted/);

it("a worktree shares its main checkout's trust, beside it, inside it and by relative paths", () => {
  const here = withWorktree({}, "git worktree add .claude/worktrees/inner; git worktree add ../relative");
  here.write({
    "../relative/.git": "gitdir: ../project/.git/worktrees/relative\r\n",
    ".git/worktrees/relative/gitdir": "../../../../relative/.git\n",
  });
  here.slash(...SIDE, "go").fails(3, /side, a worktree of .*project, is not trusted/);
  here.slash("trust");
  for (const folder of ["../side", ".claude/worktrees/inner", "../relative"]) runsIn(here, folder);
});

it("a folder that the checkout's records do not name shares nothing", () => {
  const here = withWorktree({ "../linked/.git": link("../side/.git") }, "cp -r ../side ../copy");
  for (const folder of ["../linked", "../forged"]) {
    here.write({ [`${folder}/.opencode/commands/go.md`]: "!`echo ran`" });
  }
  here.write({
    "../forged/.git": "gitdir: records\n",
    "../forged/records/commondir": here.at(".git"),
    "../forged/records/gitdir": here.at("../forged/.git"),
  });
  here.slash("trust");
  for (const folder of ["../copy", "../linked", "../forged"]) isRefusedIn(here, folder);

  here.shell("mv ../side ../moved");
  isRefusedIn(here, "../moved");
  here.shell("git -C ../moved worktree repair");
  runsIn(here, "../moved");
});

it("a repository cannot claim a trusted folder as its checkout", () => {
  const here = withWorktree({}, "git clone --bare . ../bare.git; git -C ../bare.git worktree add ../from-bare");
  here.shell(`git config --file ../bare.git/config core.worktree ${withSlashes(here.root)}`);
  here.slash("trust");
  isRefusedIn(here, "../from-bare");
});

it("the worktrees of a bare repository share trust, and the folder around it gives none", () => {
  const add = "git -C ../bare.git worktree add";
  const here = withWorktree({}, `git clone --bare . ../bare.git; ${add} ../one; ${add} ../two`);
  here.slash("trust", "..");
  isRefusedIn(here, "../one");
  here.slash("trust", "../two").says(/bare.git is now trusted, with all its worktrees/);
  runsIn(here, "../one");
});

it("a submodule has its own trust, which its worktrees share", () => {
  const here = withWorktree({}, `${GIT} submodule add "$PWD" lib; git -C lib worktree add ../../of-lib`);
  here.slash("trust");
  for (const folder of ["lib", "../of-lib"]) isRefusedIn(here, folder);
  here.slash("trust", "lib");
  runsIn(here, "../of-lib");
});

it("a worktree of dotfiles gets nothing from the home folder's trust", () => {
  const here = withWorktree({}, "git clone . ~; git -C ~ worktree add ../of-home");
  here.slash("trust", here.home);
  isRefusedIn(here, "../of-home");
});

it("trust is given and revoked in a worktree for the whole repository", () => {
  const here = withWorktree();
  here.slash(...SIDE, "trust").says(/project is now trusted, with all its worktrees/);
  here.slash(...SIDE, "trust", "--list").prints(here.root);
  runsIn(here, ".");
  here.slash(...SIDE, "trust", "--revoke").says(/project is no longer trusted/);
  isRefusedIn(here, "../side");
  here.slash(...SIDE, "trust", "--revoke").says(/side was not trusted/);
});

it("a worktree that is stored under its own path stays trusted, alone, until the repository is revoked", () => {
  const here = withWorktree({ ".claude/commands/mains.md": "!`echo ran`" });
  const side = here.at("../side");
  const entry = `~/.local/state/slash/trust/${createHash("sha256").update(side).digest("hex")}.json`;
  here.write({ [entry]: { version: 1, project: side } });
  runsIn(here, "../side");
  isRefusedIn(here, ".");
  here.slash(...SIDE, "mains").fails(3, /project is not trusted/);
  here.slash("trust", "--revoke").says(/side is no longer trusted/);
  isRefusedIn(here, "../side");
});

it("--trust reaches the calls between a worktree's commands and the main checkout's", () => {
  const here = withWorktree({
    "../side/.opencode/commands/outer.md": "!`slash mains`",
    ".claude/commands/mains.md": "!`slash go`",
  });
  here.slash(...SIDE, "--trust", "outer").prints("ran");
});

it("an agent starts in a worktree only once the main checkout's settings are trusted", () => {
  const here = withWorktree({
    ".claude/settings.local.json": {},
    "~/.claude/commands/hi.md": "Hi",
    "bin/claude": script("cat > /dev/null; echo answered"),
  });
  here.slash(...SIDE, "--to", "claude", "hi").fails(3, /let claude load .*settings.local.json/);
  here.slash("trust");
  here.slash(...SIDE, "--to", "claude", "hi").prints("answered");
});

it("the main checkout's Claude Code commands run in a worktree that has none", () => {
  const here = withWorktree({
    ".claude/commands/where.md": "---\ncontext: fork\nagent: quick\n---\n!`cat where.txt` @where.txt",
    ".claude/agents/quick.md": "---\nname: quick\nmodel: haiku\n---\nBe quick.",
    ".claude/skills/tidy/SKILL.md": "Tidy up.",
    ".gemini/commands/other.toml": 'prompt = "Other"',
    "where.txt": "MAIN",
    "../side/where.txt": "SIDE",
  });
  const listed = () => here.slash(...SIDE, "list").stdout.match(/^\w+/gm);
  assert.deepEqual(listed(), ["go", "tidy", "where"]);
  const { prompt, source, scope, model } = here.slash(...SIDE, "--trust", "--json", "where").json();
  assert.deepEqual({ prompt, source, scope, model }, {
    prompt: 'SIDE <file path="where.txt">\nSIDE\n</file>',
    source: "../project/.claude/commands/where.md",
    scope: "project",
    model: "haiku",
  });

  here.write({ "../side/.claude/commands/mine.md": "Mine" });
  assert.deepEqual(listed(), ["go", "mine", "tidy"]);
  here.slash(...SIDE, "--trust", "run", source).prints(/^MAIN/);
});

it("new, convert and check --fix in a worktree leave the main checkout alone", () => {
  const here = withWorktree({
    ".claude/commands/hint.md": "---\nargument-hint: <a> <b>\n---\nFrom $1 to $2.\n",
    ".claude/commands/greet.md": "Greet.\n",
    ".cursor/commands/mains.md": "Only in the main checkout.\n",
    "../side/.cursor/commands/sides.md": "Only in the worktree.\n",
  });
  here.slash("trust");
  here.slash("convert", "--into", "claude", "mains").prints(/^/);
  const mainsFiles = () => here.shell("grep -r '' . --exclude-dir=.git | sort").stdout;
  const before = mainsFiles();

  here.slash(...SIDE, "check", "--fix").says(/\.\.\/project\/.claude\/commands\/hint.md lies outside the project/);
  here.slash(...SIDE, "convert", "--into", "gemini", "greet").prints(/^/);
  assert.ok(here.exists("../side/.gemini/commands/greet.toml"));
  here.slash(...SIDE, "convert", "--into", "claude", "--prune", "--force", "--lossy");
  assert.ok(here.exists("../side/.claude/commands/sides.md"));
  here.shell("rm -r ../side/.claude");
  here.slash(...SIDE, "new", "--from", "claude", "fresh").prints(here.at("../side/.claude/commands/fresh.md"));
  assert.equal(mainsFiles(), before);
});

it("a copy that is made in a worktree holds nothing that the main checkout keeps private", () => {
  const here = withWorktree({
    ".gitignore": "*.secret\n",
    ".env": "KEY=1",
    ".claude/commands/env.md": link("../../.env"),
    ".claude/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies\n---\nTidy up.\n",
    ".claude/skills/tidy/key.secret": "KEY=2",
    ".claude/skills/tidy/steps.txt": "One",
  });
  here.slash(...SIDE, "--trust", "convert", "--into", "gemini", "env", "tidy").says(/would hold the text of .env/);
  here.shell("cd ../side/.gemini; find . -type f | sort").prints("./skills/tidy/SKILL.md\n./skills/tidy/steps.txt");
});

it("the committed copies of the main checkout's untracked commands are in step in a worktree", () => {
  const here = withWorktree({
    ".claude/commands/greet.md": "Greet.\n",
    ".claude/commands/where.md": "Here: !`pwd`\n",
    ".claude/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies\n---\nTidy up.\n",
  });
  here.slash("trust");
  here.slash("convert", "--into", "codex", "--from", "claude", "--live").prints(/where/);
  here.shell(`git add .codex && ${GIT} commit -m Copies && git -C ../side merge main`).prints(/^/);
  here.slash(...SIDE, "convert", "--check").prints("");
  here.slash(...SIDE, "convert", "--prune").prints(/^/);
  here.shell("git -C ../side status --short").prints("");

  here.write({ ".claude/commands/greet.md": "Greet everyone.\n" });
  for (const folder of [".", "../side"]) here.slash("-C", folder, "convert").prints(/greet/);
  here.shell("diff -r .codex ../side/.codex").prints("");
});
