import assert from "node:assert/strict";
import { it } from "node:test";
import { claudePlugins, skill } from "../../support/installed.ts";
import { project } from "../../support/project.ts";

const KIT = { files: { "commands/go.md": "Go", "skills/tidy/SKILL.md": skill("tidy") } };

function install(here, plugins) {
  const files = Object.entries(claudePlugins(plugins, { home: here.home }));
  here.write(Object.fromEntries(files.map(([path, text]) => [path.replace(here.home, "~"), text])));
  return here;
}

const convert = (here, ...more) => here.slash("convert", "--into", "codex", ...more);
const namesCopied = (here, ...more) => convert(here, "--json", ...more).json().copies.map(({ name }) => name).sort();

it("a plugin's name stands for all its commands, even if one of its skills has that short name", () => {
  const files = { ...KIT.files, "skills/kit/SKILL.md": skill("kit") };
  const here = install(project(), { kit: { files }, other: KIT });
  assert.deepEqual(namesCopied(here, "--dry-run", "kit", "kit:go"), ["kit:go", "kit:kit", "kit:tidy"]);
  here.slash("convert", "--into", "claude,codex", "--strict", "kit").prints(/^write +~.*kit-go/m).says("");
  here.write({ ".claude/commands/kit.md": "Mine" });
  assert.deepEqual(namesCopied(here, "kit"), ["kit"]);
});

it("to name a plugin lets --force replace no file that is not a copy", () => {
  const here = install(project({ "~/.codex/skills/kit-go/SKILL.md": skill("kit-go", "Mine") }), { kit: KIT });
  assert.equal(convert(here, "--force", "kit").status, 1);
  assert.match(here.read("~/.codex/skills/kit-go/SKILL.md"), /Mine$/);
});

it("a call that finds nothing names the plugins", () => {
  const here = install(project(), { kit: KIT, other: KIT });
  convert(here, "--user").fails(2, /only if you name it: kit other$/m);
  convert(here, "othre").fails(2, /did you mean other\?/);
});

it("the user's copies of a plugin that is off or gone stay, until --prune names the plugin", () => {
  const here = install(project(), { kit: KIT, other: KIT });
  convert(here, "kit", "other").prints(/^write/);
  install(here, { other: { ...KIT, enabled: false } });
  const advice = /kit .*\(kit-go, kit-tidy\); `slash convert --into codex --user --prune kit` removes them\n.* other /;
  here.slash("convert", "--user", "--prune").prints("").says(advice);
  here.shell("echo Mine >> ~/.codex/skills/kit-go/SKILL.md");
  const { status, stderr } = convert(here, "--user", "--prune", "kit");
  assert.equal(status, 1);
  assert.match(stderr, /kit-go.* someone edited it/);
  const left = ["kit-go", "kit-tidy", "other-go"].map((name) => here.exists(`~/.codex/skills/${name}`));
  assert.deepEqual(left, [true, false, true]);
});

it("a plugin's skills still reach each other by name and by path", () => {
  const others = "npm run a:b, kit:gone, kit:tidy-up, kit:tidy:x, ../../tidy/a, ../gone/a, slash kit:tidy";
  const text = (name, folder) => `Use \`${name}\` or ${name}. See [it](../${folder}/a.md). Not ${others}`;
  const files = { ...KIT.files, "skills/plan/SKILL.md": skill("plan", text("kit:tidy", "tidy")) };
  const here = install(project({ "~/.claude/commands/a/b.md": "Go" }), { kit: { files } });
  convert(here, "kit", "a:b").prints(/^write/);
  assert.equal(here.read("~/.codex/skills/kit-plan/SKILL.md").trim().split("\n").at(-1), text("kit-tidy", "kit-tidy"));
  here.slash("convert", "--user", "--check").prints("");
});

it("the skills that came with Codex are not the user's to convert or check, and choose no host for new", () => {
  const here = install(project({ "~/.codex/skills/.system/draw/SKILL.md": skill("draw") }), { kit: KIT });
  here.slash("new", "--dry-run", "mine").prints(here.at(".claude/commands/mine.md"));
  here.slash("convert", "--user", "--into", "claude").fails(2, /nothing to convert/);
  here.slash("convert", "--into", "claude", "--dry-run", "draw").prints(/^write/);
  here.write({ "~/.claude/commands/mine.md": "Mine" }).slash("check").says(/1 command:/);
});

const withMore = (name) => ({ files: { ...KIT.files, [`commands/${name}.md`]: "More" } });

it("a command that an update adds gets a copy if its whole plugin was converted", () => {
  const here = install(project(), { kit: KIT, other: KIT });
  convert(here, "kit", "other:go").prints(/^write/);
  // To name one of the commands later takes nothing back.
  convert(here, "kit:go", "kit:tidy").prints(/^keep/);
  install(here, { kit: withMore("new"), other: withMore("new") });
  assert.match(here.slash("convert", "--user", "--check").stdout, /kit-new.* is missing/);
  const { copies } = here.slash("convert", "--user", "--json").json();
  assert.deepEqual(copies.filter(({ action }) => action === "write").map(({ name }) => name), ["kit:new"]);
  assert.match(here.read("~/.codex/skills/kit-new/SKILL.md"), /^# slash: .* of=name plugin=kit /m);
  here.slash("convert", "--user", "--check").prints("");
});

it("copies that record no plugin stay up to date, and record it once the plugin is named again", () => {
  const here = install(project(), { kit: KIT });
  convert(here, "kit:go", "kit:tidy").prints(/^write/);
  install(here, { kit: withMore("new") });
  here.slash("convert", "--user", "--check").prints("");
  convert(here, "kit").prints(/^keep/);
  assert.match(here.read("~/.codex/skills/kit-go/SKILL.md"), / plugin=kit /);
});

it("a comment in a project's copy brings none of the user's plugins into the project", () => {
  const here = install(project({ ".claude/commands/a.md": "A" }), { kit: KIT });
  convert(here, "a").prints(/^write/);
  const path = ".codex/skills/a/SKILL.md";
  here.write({ [path]: here.read(path).replace("of=name", "of=name plugin=kit") });
  assert.deepEqual(here.slash("convert", "--json").json().copies.map(({ name }) => name), ["a"]);
});

it("check takes a plugin's name, unless a folder has that name", () => {
  const faulty = { files: { "commands/go.md": "---\nargument-hint: <issue>\n---\nClose $1." } };
  const here = install(project(), { kit: faulty, off: { ...faulty, enabled: false }, other: KIT });
  here.slash("check", "kit").prints(/kit.*go\.md.*counts-from-one/).says(/1 command:/);
  here.slash("check", "off").prints(/counts-from-one/);
  here.slash("check", "--fix", "kit").prints(/counts-from-one/).says(/is installed, so it is not fixed/);
  here.slash("check", "nothing").fails(2, /no file or folder/);
  here.write({ "kit/commands/a.md": "A" }).slash("check", "kit").prints("");
});
