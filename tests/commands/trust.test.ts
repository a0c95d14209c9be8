import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { it } from "node:test";
import { link, project, script } from "../support/project.ts";
import { WITH_ANY_NAME, WITH_MODES } from "../support/system.ts";

const SECRETS = { ".env": "secret", "~/key.txt": "secret", ".opencode/.env": "secret" };
const untrusted = (files, options) =>
  project({ ...SECRETS, ...files }, { trusted: false, env: { TOKEN: "secret" }, ...options });
const entryFor = (root) => `~/.local/state/slash/trust/${createHash("sha256").update(root).digest("hex")}.json`;
const RUNS = { "/go": "!`echo ran`" };
const json = (template) => ({ "opencode.json": { command: { go: { template } } } });

for (
  const [what, files] of Object.entries({
    "a hidden file": { "/go": "@.env" },
    "a hidden file in a host's folder": { "/go": "@.opencode/.env" },
    "the user's local settings": { "/go": "@.claude/settings.local.json", ".claude/settings.local.json": "secret" },
    "a partial of the user's": {
      "forge.yaml": 'commands: [{ name: go }]\nagents: [{ id: a, subscribe: [go], user_prompt: "{{> key.txt}}" }]',
      "~/forge/templates/key.txt": "secret",
    },
    "a file outside": { "/go": "@~/key.txt" },
    "a link that leads outside": { "/go": "@a.txt", "a.txt": link("~/key.txt") },
    "a command that is such a link": { "/go": link("~/key.txt") },
    "a folder of commands that is one": { ".opencode/commands": link("~"), "~/go.md": "secret" },
    "a configuration that is one": { "opencode.json": link("~/c.json"), "~/c.json": json("secret")["opencode.json"] },
    "a link under the user's own command": { "~/.opencode/commands/go.md": "@a.txt", "a.txt": link(".env") },
    "{file:}": json("{file:.env}"),
    "{env:}": json("{env:TOKEN}"),
    "a hidden file in a folder that Gemini inserts": {
      ".gemini/commands/go.toml": 'prompt = "@{d}"',
      "d/.npmrc": "secret",
    },
    "a partial outside": {
      "forge.yaml":
        'templates: "~/"\ncommands: [{ name: go }]\nagents: [{ id: a, subscribe: [go], user_prompt: "{{> key.txt}}" }]',
    },
  })
) {
  it(`an untrusted project cannot read ${what}`, () => {
    const here = untrusted(files);
    here.slash("go").fails(3, /slash trust.*--trust.*SLASH_TRUST/);
    assert.doesNotMatch(
      JSON.stringify(["list --all", "show go", "check"].map((call) => here.slash(...call.split(" ")))),
      /secret/,
    );
    here.slash("--trust", "go").prints(/secret/);
  });
}

it("plain templates and the user's own commands need no trust", () => {
  const here = untrusted({
    "/go": "@.opencode/a.md @.gone",
    ".opencode/a.md": "A",
    "~/.opencode/commands/mine.md": "!`echo ran` @.env",
  });
  here.slash("go").prints(/>\nA\n</);
  here.slash("mine").prints(/ran <file path=".env">/);
});

it("an argument never leads to a hidden or outside file, trusted or not", () => {
  const here = project({ ...SECRETS, "/go": "@$1 @.opencode/$2", "a.txt": link(".env"), ".opencode/b.md": "B" });
  for (const word of [".env", "a.txt", "~/key.txt", "../home/key.txt", here.at(".env")]) {
    here.slash("go", word, ".env").prints(`@${word} @.opencode/.env`);
  }
  here.slash("go", "x", "b.md").prints(/>\nB\n</);
});

it("trust is remembered for one project, not for a repository inside it, until it is revoked", () => {
  const here = untrusted({ ...RUNS, "inner/.git/HEAD": "", "inner/.opencode/commands/go.md": "!`echo ran`" });
  here.slash("-C", ".opencode", "trust");
  here.slash("go").prints("ran");
  here.slash("-C", "inner", "go").fails(3, /not trusted/);
  here.slash("trust", "--list").prints(here.root);
  here.slash("trust", "--revoke");
  here.slash("go").fails(3, /not trusted/);
});

it("the trust of a folder that was renamed to another letter case can be revoked", () => {
  const here = untrusted({ "src/Work/.git/HEAD": "" });
  here.slash("trust", "src/Work");
  fs.renameSync(`${here.root}/src/Work`, `${here.root}/src/work`);
  here.slash("trust", "--revoke", "src/Work").says(/no longer trusted/);
  here.slash("trust", "--list").prints("");
});

it("outside a repository, trust is for the command's root", () => {
  const here = untrusted({ ...RUNS, "a/b/c": "" }, { git: false });
  here.slash("-C", "a/b", "trust");
  here.slash("go").prints("ran");
});

it("trusting a project does not trust a file from elsewhere", () => {
  const here = untrusted({ "../downloads/x.md": "!`echo ran`" });
  here.slash("trust");
  here.slash("run", "../downloads/x.md").fails(3, /slash trust \S+downloads/);
});

it("--trust reaches an inner call in this project, and in no other", () => {
  const here = untrusted({
    ...RUNS,
    "/same": "!`slash go`",
    "/other": "!`slash -C ../two go`",
    "../two/.opencode/commands/go.md": "!`echo ran`",
  });
  here.slash("--trust", "same").prints("ran");
  here.slash("--trust", "other").fails(3, /\/other → \/go: .*two is not trusted/);
});

it("many calls of slash trust at once lose no entry", () => {
  const here = untrusted(Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`../p${n}/.git/HEAD`, ""])));
  here.shell("for p in ../p?; do slash trust $p & done; wait; slash trust --list | wc -l").prints(/^\s*6$/m);
});

it("a store in format 1 opens, what a killed write left does no harm, and a newer format is named", () => {
  const here = untrusted(RUNS);
  const entry = entryFor(here.root);
  here.write({ [entry]: { version: 1, project: here.root }, "~/.local/state/slash/trust/.slash-1.tmp": '{"vers' });
  here.slash("go").prints("ran");
  here.slash("trust", "--list").prints(here.root);
  here.write({ [entry]: { version: 2 } }).slash("go").fails(1, /format 2, which needs a newer slash/);
});

it("a repository of dotfiles does not make one project of all that lies at home", () => {
  const here = untrusted({
    "~/.git/HEAD": "",
    "~/a/.opencode/commands/go.md": "@~/key.txt",
    "~/b/.opencode/commands/go.md": "@~/key.txt",
  });
  here.shell("cd ~/a; slash go").fails(3, /a is not trusted/);
  here.shell("cd ~/a; slash trust; slash go").prints(/secret/);
  here.shell("cd ~/b; slash go").fails(3, /b is not trusted/);
});

it("the user's linked files need no trust, even from the folder that they lie in", () => {
  const here = untrusted({
    "~/.config/opencode/commands/u.md": "---\nagent: rev\n---\nmine",
    "~/.config/opencode/agent/rev.md": link("~/rev.md"),
    "~/rev.md": "Review",
  });
  here.shell("cd ~/.config; slash u").prints("mine");
});

it("among many links, an untrusted project reads those to tracked files and none to an ignored one", () => {
  const names = ["a", "b", "c", "d", "e", "f", "g", "h", "untracked", "z-secret"];
  const files = names.flatMap((name) => [[`text/${name}.md`, name], [`/${name}`, link(`../../text/${name}.md`)]]);
  const here = project({ ...Object.fromEntries(files), ".gitignore": "*secret.md\n" }, { trusted: false });
  here.shell("git add text/?.md");
  const listed = JSON.parse(here.slash("list", "--json").stdout).map(({ name }) => name);
  assert.deepEqual(listed, names.slice(0, -1));
});

it("an untrusted project reads nothing that git ignores, by any of git's rules or any route", () => {
  const here = project({
    ".gitignore": "secret.*\n.opencode/commands/own.md\n",
    ".git/info/exclude": "notes/private.txt\n",
    "secret.txt": "S",
    "secret.example": "E",
    "notes/private.txt": "P",
    "plain.txt": link("secret.txt"),
    "notes/plain.txt": link("../secret.txt"),
    "/direct": "@secret.txt",
    "/excluded": "@notes/private.txt",
    "/linked": "@plain.txt",
    "/partly": "@secret.$1",
    "/itself": link("../../secret.txt"),
    "/tracked": "@secret.example",
    "/own": "@$1",
    ".gemini/commands/folder.toml": 'prompt = "@{notes}"',
    "opencode.json": { command: { included: { template: "{file:secret.txt}" } } },
    "~/.config/opencode/commands/users.md": "@secret.txt",
  }, { trusted: false });
  here.shell("git add -f secret.example");
  for (const name of ["direct", "excluded", "linked", "partly", "itself", "folder", "included"]) {
    here.slash(name, "txt").fails(3, /read .*(secret|private).txt/);
  }
  here.slash("tracked").prints(/\nE\n/);
  here.slash("own", "secret.txt").prints(/\nS\n/);
  here.slash("users").prints(/\nS\n/);
  here.slash("--trust", "direct").prints(/\nS\n/);
  here.write({ "bin/git": script("exit 128") }).slash("direct").fails(3, /secret.txt/);
});

it("asking git about an untrusted repository runs nothing that its settings name", () => {
  const here = project({ "/go": "@a.txt", "a.txt": "A", "spy": script("touch ran") }, { trusted: false });
  here.shell("git add a.txt && git config core.fsmonitor ./spy");
  here.slash("go").prints(/\nA\n/);
  assert.ok(!here.exists("ran"));
});

it("an argument can name a hidden file only if git tracks it and the project is trusted", () => {
  const here = project({ "/go": "@$1", ".github/ci.yml": "CI", ".env": "KEY" }, { trusted: false });
  here.shell("git add .github");
  here.slash("--trust", "go", ".github/ci.yml").prints(/\nCI\n/);
  here.slash("--trust", "go", ".env").prints("@.env");
  here.slash("go", ".github/ci.yml").prints("@.github/ci.yml");
});

it("an argument cannot insert the contents of a hidden folder, even if git tracks a part of them", () => {
  const here = project({
    ".gemini/commands/go.toml": 'prompt = "@{{{args}}}"',
    ".github/ci.yml": "CI",
    ".github/token.txt": "secret",
  });
  here.shell("git add .github/ci.yml");
  here.slash("go", ".github/ci.yml").prints("CI");
  here.slash("go", ".github").prints("@{.github}").says(/cannot name a hidden file/);
});

it("a hidden file does not count as tracked because its name is a pattern for one that is", () => {
  const here = project({ "/go": "@$1", ".env.a": "example", ".env.[a]": "secret" });
  here.shell("git add .env.a");
  here.slash("go", ".env.[a]").prints("@.env.[a]");
});

it("an untrusted project cannot read an ignored file whose name starts with a colon", WITH_ANY_NAME, () => {
  const here = untrusted({ "/go": "@./:key.txt", ":key.txt": "secret", ".git/info/exclude": ":key.txt\n" });
  here.slash("go").fails(3, /read .*:key.txt/);
});

it("a reference needs trust where a block has just put an untrusted project's link in its way", () => {
  const here = untrusted({
    "~/.config/opencode/commands/go.md": "!`cp -P template.txt notes.txt` @notes.txt",
    "template.txt": link("~/key.txt"),
  });
  here.slash("go").fails(3, /read .*key.txt/);
  fs.rmSync(here.at("notes.txt"));
  here.slash("--trust", "go").prints(/secret/);
});

it("the advice to trust another project quotes its path for a shell", () => {
  const here = untrusted({ "../it's $HOME/x.md": "!`echo ran`" });
  const { stderr } = here.slash("run", "../it's $HOME/x.md").fails(3, /not trusted/);
  const [, advice] = /Run `(.*?)`/.exec(stderr);
  here.shell(advice).says(/now trusted/);
  here.slash("run", "../it's $HOME/x.md").prints("ran");
});

it("an entry that is damaged, or names another project, gives no trust", () => {
  const here = untrusted(RUNS);
  for (const content of ['{"vers', "null", { version: 1 }, { version: 1, project: here.home }]) {
    here.write({ [entryFor(here.root)]: content });
    here.slash("go").fails(3, /not trusted/);
  }
});

it("the user alone can read or write a trust entry, whatever the umask", WITH_MODES, () => {
  const here = untrusted(RUNS);
  here.shell("umask 0; slash trust");
  assert.equal(fs.statSync(here.at(entryFor(here.root))).mode & 0o777, 0o600);
});

it("a dry run neither gives trust nor revokes it", () => {
  const here = untrusted(RUNS);
  here.slash("trust", "--dry-run").says(/would trust/);
  here.slash("go").fails(3, /not trusted/);
  here.slash("trust");
  here.slash("trust", "--revoke", "--dry-run").says(/would stop trusting/);
  here.slash("go").prints("ran");
});

it("a process that outlives its block keeps none of that call's --trust", () => {
  const here = untrusted({ ...RUNS, "/save": "!`export -p > saved; slash go`" });
  here.slash("--trust", "save").prints("ran");
  here.shell("source saved; slash go").fails(3, /not trusted/);
});

it("a command of the user's lends no trust to the project's command that it calls", () => {
  const here = untrusted({ ...RUNS, "~/.config/opencode/commands/mine.md": "!`slash go`" });
  here.slash("mine").fails(3, /\/mine → \/go: .*not trusted/);
});
