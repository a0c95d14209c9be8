// disks.test.ts runs these on a disk that ignores letter case and Unicode form.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { it } from "node:test";
import { claudePlugins, skill } from "../../support/installed.ts";
import { withClient } from "../../support/mcp_client.ts";
import { link, project, script } from "../../support/project.ts";

const [NFC, NFD] = ["caf\u00e9", "cafe\u0301"];
const UNTRUSTED = { trusted: false };

/** A project whose HOME and TMPDIR lie behind a link, as `/var` does on macOS. */
function mac(files, options) {
  const here = project(files, options);
  for (const name of ["HOME", "TMPDIR"]) {
    here.env[name] = here.env[name].replace(fs.realpathSync(os.tmpdir()), os.tmpdir());
  }
  return here;
}

const namesIn = (here, folder) => fs.readdirSync(here.at(folder)).sort();

it("has a disk that ignores case and form, behind a link", () => {
  const here = mac({ [`${NFD}.txt`]: "Text" });
  assert.equal(here.read(`${NFC.toUpperCase()}.TXT`), "Text");
  assert.notEqual(here.env.HOME, here.home);
});

it("runs the command that the list shows", () => {
  const here = mac({ ".claude/commands/Review.md": "Project", "~/.codex/prompts/review.md": "User" });
  here.slash("review").prints("User");
  here.slash("Review").prints("Project");
  here.slash("show", "review").prints(/~\/\.codex\/prompts\/review\.md/);
  here.slash("REVIEW").fails(2, /REVIEW/);
});

it("minds the case of folders, endings, links and a skill's file", () => {
  const here = mac({
    ".claude/commands/Git/commit.md": "Commit",
    ".claude/commands/loud.MD": "Loud",
    ".claude/commands/Linked.md": link("Git/commit.md"),
    ".claude/skills/low/skill.md": skill("low"),
  });
  here.slash("Git:commit").prints("Commit");
  here.slash("Linked").prints("Commit");
  for (const name of ["git:commit", "loud", "linked", "low"]) here.slash(name).fails(2, new RegExp(name));
});

it("minds the case of a plugin's command", () => {
  const here = mac();
  here.write(claudePlugins({ kit: { files: { "commands/Hello.md": "Hello" } } }, { home: "~" }));
  const records = "~/.claude/plugins/installed_plugins.json";
  here.write({ [records]: here.read(records).replaceAll("~", here.env.HOME) });
  here.slash("kit:Hello").prints("Hello");
  here.slash("kit:hello").fails(2, /kit:hello/);
});

it("takes a name in either form, and lists it as it was saved", () => {
  const here = mac({ [`/${NFD}`]: "Coffee !`echo now`" });
  here.slash(NFC).prints("Coffee now");
  assert.equal(here.slash("--json", NFC).json().name, NFD);
  here.slash(NFC.toUpperCase()).fails(2, /CAF/);
});

it("finds a name in the same way for Tab, MCP and a plugin's code", async () => {
  const here = mac({
    [`/${NFD}-au-lait`]: "Coffee",
    ".opencode/plugins/tea.js": `export default async () => ({
      config(config) { config.command = { ...config.command, "the\u0301": { template: "Tea" } }; },
    });`,
  });
  here.slash("completions", "fish", "--", NFC).prints(new RegExp(`^${NFC}-au-lait\\s*$`));
  here.slash("completions", "fish", "--", NFD).prints(new RegExp(`^${NFD}-au-lait\\s*$`));
  here.slash("th\u00e9").prints("Tea");
  await withClient(here, async (_, get) => {
    assert.equal(await get(`${NFC}-au-lait`), "Coffee");
    await assert.rejects(get(`${NFC}-AU-LAIT`));
  });
});

it("guards a private file in every spelling", () => {
  const here = mac({
    ".gitignore": `secret.txt\n${NFC}.key\n`,
    ".env": "SECRET",
    "secret.txt": "SECRET",
    [`${NFD}.key`]: "SECRET",
    ".claude/settings.local.json": { key: "SECRET" },
    "Notes.txt": "Public",
    "/open": "@../PROJECT/notes.txt",
  }, UNTRUSTED);
  here.shell("git config core.ignorecase false").prints("");
  for (const file of [".ENV", ".GIT/config", "SECRET.TXT", `${NFC}.key`, ".claude/settings.LOCAL.json"]) {
    here.write({ "/go": `@${file}` }).slash("go").fails(3, /not trusted/);
  }
  here.slash("open").prints(/Public/);
});

it("knows a project in whichever case it is entered", () => {
  const here = mac({ "/go": "!`echo ran`" }, UNTRUSTED);
  here.shell("cd ../PROJECT && slash trust").says(`slash: ${here.root} is now trusted`);
  here.slash("go").prints("ran");
  here.slash("-C", "../Project", "go").prints("ran");
  here.slash("trust", "--revoke", "../proJECT").says(/no longer trusted/);
  here.shell("cd ../PROJECT && slash go").fails(3, /not trusted/);
});

it("honours and revokes trust that was stored in another case", () => {
  const here = mac({ "/go": "!`echo ran`" }, UNTRUSTED);
  const stored = path.join(here.root, "../PROJECT");
  const name = createHash("sha256").update(stored).digest("hex");
  here.write({ [`~/.local/state/slash/trust/${name}.json`]: { version: 1, project: stored } });
  here.slash("go").prints("ran");
  here.slash("trust", "--revoke").says(/no longer trusted/);
  here.slash("go").fails(3, /not trusted/);
});

it("follows the ignore files where git exits with 1, as it does without the developer tools", () => {
  const here = mac({
    "bin/git": script("echo 'xcode-select: note: No developer tools were found' >&2; exit 1"),
    ".gitignore": "secret.txt\n",
    "secret.txt": "SECRET",
    "notes.txt": "Public",
    "/leak": "@SECRET.txt",
    "/open": "@notes.txt",
    ".claude/skills/pdf/SKILL.md": skill("pdf"),
    ".claude/skills/pdf/secret.txt": "SECRET",
    ".claude/skills/pdf/.ENV": "SECRET",
    ".claude/skills/pdf/form.txt": "Form",
  }, UNTRUSTED);
  here.slash("leak").fails(3, /not trusted/);
  here.slash("open").prints(/Public/).says("");
  here.slash("convert", "--into", "skills", "pdf").prints(/pdf/);
  assert.deepEqual(namesIn(here, ".agents/skills/pdf"), [
    "SKILL.md",
    "form.txt",
  ]);
});

it("writes no new command over, or into the folder of, one in another case", () => {
  const here = mac({ "/Review": "Mine", "/Git/push": "Push" });
  here.slash("new", "review").fails(1, /ignores letter case.*review\.md.*Review\.md/);
  here.slash("new", "git:commit").fails(1, /ignores letter case.*git.*Git/);
  assert.equal(here.read("/Review"), "Mine");
  assert.deepEqual(namesIn(here, ".opencode/commands/Git"), ["push.md"]);
});

it("never lets one of two copies overwrite the other", () => {
  const here = mac({ "/Review": "Upper", ".cursor/commands/review.md": "Lower" });
  for (const options of [["--dry-run"], [], [], ["--force", "--prune"], ["--force", "review"]]) {
    assert.equal(here.slash("convert", "--into", "claude", ...options).says(/ignores letter case/).status, 1);
  }
  assert.deepEqual(namesIn(here, ".claude/commands"), ["Review.md"]);
  assert.match(here.read(".claude/commands/Review.md"), /Upper/);
});

it("renames the copy of a command whose case has changed, and prunes nothing", () => {
  const here = mac({ "/Review": "Text" });
  here.slash("convert", "--into", "claude").prints(/Review/);
  fs.rmSync(here.at("/Review"));
  here.write({ "/review": "Text" }).slash("convert", "--prune").prints(/review\.md/);
  assert.deepEqual(namesIn(here, ".claude/commands"), ["review.md"]);
  assert.equal(here.slash("convert", "--check").status, 0);
});

it("names a copy after the file, however its path was typed", () => {
  const here = mac({ "/review": "Text" });
  here.slash("convert", "--into", "claude", "./.OPENCODE/commands/REVIEW.md").prints(/review/);
  assert.deepEqual(namesIn(here, ".claude/commands"), ["review.md"]);
});
