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
