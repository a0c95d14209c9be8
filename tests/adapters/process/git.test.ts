import assert from "node:assert/strict";
import { it } from "node:test";
import { project, script } from "../../support/project.ts";
import { WITH_FIFOS } from "../../support/system.ts";

const BROKEN = {
  "exits 1": "exit 1",
  "exits 0 in silence": "exit 0",
  "prints something else": "echo Agree to the licence first",
  "is killed": "kill -9 $$",
};

for (const [fault, text] of Object.entries(BROKEN)) {
  it(`an ignored file still needs trust if git ${fault}`, () => {
    const files = { "bin/git": script(text), ".gitignore": "keys.txt", "keys.txt": "KEY", "/go": "@keys.txt" };
    project(files, { trusted: false }).slash("go").fails(3, /keys.txt/);
  });
}

it("an ignored file still needs trust if git cannot start", () => {
  const files = { "bin/git": "#!/no/such/shell", ".gitignore": "keys.txt", "keys.txt": "KEY", "/go": "@keys.txt" };
  project(files, { trusted: false }).shell("chmod +x bin/git; slash go").fails(3, /keys.txt/);
});

it("a file that git excludes stays out of a copy if git fails", () => {
  const here = project({
    "bin/git": script("exit 1"),
    ".git/info/exclude": "keys.txt",
    ".claude/skills/go/SKILL.md": "---\nname: go\ndescription: Go\n---\nGo",
    ".claude/skills/go/keys.txt": "KEY",
  });
  here.slash("convert", "--into", "gemini");
  assert.deepEqual(["SKILL.md", "keys.txt"].map((name) => here.exists(`.gemini/skills/go/${name}`)), [true, false]);
});

const COMMIT = "git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a";

/** Each sets up a repository in which git ignores `in/keys.txt` and not `in/open.txt`. */
const SETUPS = {
  "info/exclude": "echo keys.txt > .git/info/exclude",
  "info/exclude, from a linked worktree":
    `echo keys.txt > .git/info/exclude; ${COMMIT}; git worktree add -q ../tree; cp -R in .opencode ../tree; cd ../tree`,
  "the usual global file": "mkdir -p ~/.config/git; echo keys.txt > ~/.config/git/ignore",
  "core.excludesFile": "git config --global core.excludesFile '~/my #1'; echo keys.txt > ~/'my #1'",
  "an included configuration":
    "git config --global include.path more; git config -f ~/more core.excludesfile ~/all; echo keys.txt > ~/all",
  "a .gitignore that overrides info/exclude": "echo '*.txt' > .git/info/exclude; echo '!open.txt' > .gitignore",
  "core.ignoreCase": "git config core.ignoreCase true; echo KEYS.TXT > .gitignore",
  "a BOM and CRLF": String.raw`printf '\357\273\277keys.txt\r\n' > .gitignore`,
};

for (const [name, setup] of Object.entries(SETUPS)) {
  it(`slash and git agree on ${name}`, () => {
    const files = { "in/keys.txt": "KEY", "in/open.txt": "OPEN", "/keys": "@in/keys.txt", "/open": "@in/open.txt" };
    const here = project({ ...files, "../broken/git": script("exit 1") }, { trusted: false });
    const calls = "slash keys; echo $?; slash open > /dev/null; echo $?";
    here.shell(`${setup}; ${calls}; PATH=$PWD/../broken:$PATH; ${calls}`).prints("3\n0\n3\n0");
  });
}

it("without git, no pattern brings back a file in an ignored folder, and an unreadable ignore file hides all", () => {
  const files = { "bin/git": script("exit 1"), "in/keys.txt": "KEY", "/go": "@in/keys.txt" };
  project({ ...files, ".gitignore": "in/", "in/.gitignore": "!keys.txt" }, { trusted: false }).slash("go")
    .fails(3, /keys.txt/);
  const latin1 = Uint8Array.from("# caf\xe9\nkeys.txt", (character) => character.charCodeAt(0));
  project({ ...files, ".gitignore": latin1 }, { trusted: false }).slash("go").fails(3, /\.gitignore is not UTF-8/);
});

it("without git, check still passes over an ignored folder", () => {
  const files = { "bin/git": script("exit 1"), ".gitignore": "out", "out/commands/a.md": "Go", "/go": "Go" };
  project(files).slash("check").says(/1 command:/);
});

it("a FIFO that git would read hangs nothing, and the other ignore files still count", WITH_FIFOS, () => {
  const here = project({ ".git/info/exclude": "keys.txt", "keys.txt": "KEY", "/go": "@keys.txt" }, { trusted: false });
  here.shell("mkfifo .gitignore; slash go").fails(3, /keys.txt/);
  assert.equal(here.slash("check").says(/1 command:/).status, 0);
});

it("a FIFO in the place of a project's entry in the trust store trusts nothing", WITH_FIFOS, () => {
  const here = project({ "/go": "!`echo ran`" }, { trusted: false });
  const replaceEntry = 'entry=$(echo ~/.local/state/slash/trust/*); rm "$entry"; mkfifo "$entry"';
  here.shell(`slash trust > /dev/null 2>&1; ${replaceEntry}; slash go`).fails(3, /slash trust/);
});
