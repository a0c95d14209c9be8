import assert from "node:assert/strict";
import { it } from "node:test";
import { Git } from "../../../adapters/process/git.ts";
import { withClient } from "../../support/mcp_client.ts";
import { link, project, script, until } from "../../support/project.ts";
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

/** How often git starts during a line of bash, in a project with `count` of each kind of file that raises a question. */
function startsOfGit(line, count, { isBroken = false } = {}) {
  const files = { ".gitignore": "*.key", "opencode.json": { command: {} } };
  for (let n = 0; n < count; n++) {
    files[`/go-${n}`] = "Go";
    files["opencode.json"].command[`note-${n}`] = { template: `{file:notes/${n}.txt}` };
    files[`notes/${n}.txt`] = "Note";
    files[`.claude/skills/do-${n}/SKILL.md`] = `---\nname: do-${n}\ndescription: Do\n---\nDo`;
    for (const name of [".tracked", ".untracked", "a.key", "in/b.md"]) files[`.claude/skills/do-${n}/${name}`] = "x";
  }
  const here = project(files, { trusted: false });
  const git = here.shell("git add .claude/skills/*/.tracked; command -v git").stdout.trim();
  here.write({ "bin/git": script(`echo >> ~/starts; ${isBroken ? "exit 128" : `exec '${git}' "$@"`}`) });
  here.shell(`: > ~/starts; ${line}`);
  return { here, starts: here.read("~/starts").length };
}

for (const isBroken of [false, true]) {
  it(`no verb starts git once for each file${isBroken ? ", even where git fails" : ""}`, () => {
    const line = "slash convert --into gemini; slash convert; slash check; slash list";
    const [few, many] = [4, 12].map((count) => startsOfGit(line, count, { isBroken }));
    assert.ok(few.starts > 0);
    assert.equal(many.starts, few.starts);
    const copied = [".tracked", ".untracked", "a.key", "in/b.md"]
      .map((name) => many.here.exists(`.gemini/skills/do-11/${name}`));
    assert.deepEqual(copied, [!isBroken, false, false, true]);
  });
}

it("a list of prompts over MCP does not start git once for each file that they include", async () => {
  const { here } = startsOfGit("", 12);
  await withClient(here, async (client) => assert.equal((await client.listPrompts()).prompts.length, 36));
  assert.equal(here.read("~/starts").length, 1);
});

it("git is asked again after it has failed on one path", async () => {
  const here = project({ "a.key": "x", "real/b.txt": "x", linked: link("real"), ".gitignore": "*.key" });
  const git = new Git();
  const ignored = (...paths) => git.query({ query: "ignored", project: here.root, paths });
  assert.equal(await ignored("linked/b.txt"), null);
  assert.deepEqual(await ignored("real/b.txt", "a.key"), ["a.key"]);
  assert.deepEqual(await ignored("é.key"), ["é.key"]);
  git.close();
});

it("a server that asks git again and again keeps no pipe open", { skip: Deno.build.os !== "linux" }, async () => {
  const here = project({ ".gitignore": "*.key" });
  const openFiles = () => Array.from(Deno.readDirSync("/proc/self/fd")).length;
  const before = openFiles();
  for (let n = 0; n < 20; n++) {
    const git = new Git();
    assert.deepEqual(await git.query({ query: "ignored", project: here.root, paths: ["a.key"] }), ["a.key"]);
    git.close();
  }
  // The runtime opens a few files of its own for its first child.
  await until(() => openFiles() < before + 10);
});
