import assert from "node:assert/strict";
import { it } from "node:test";
import { skill } from "../../support/installed.ts";
import { link, project } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";

it("takes an absolute path and one from the home folder, and refreshes their copies", () => {
  const here = project({ "skills/a/SKILL.md": skill("a"), "~/shelf/b/SKILL.md": skill("b") });
  here.slash("convert", "--into", "codex", here.at("skills")).prints(/^write .*a\/SKILL.md {2}from skills\/a/);
  assert.match(here.read(".codex/skills/a/SKILL.md"), / of=\.\/skills$/m);
  here.slash("convert", "--into", "codex", "~/shelf").prints(/^write .*b\/SKILL.md {2}from ~\/shelf\/b/);
  here.write({ "~/shelf/c/SKILL.md": skill("c") }).slash("convert").prints(/^write .*c\/SKILL.md/m);
  here.slash("convert", "--into", "codex", "/skills").fails(2, /no other host has a command "skills"/);
});

it("names an original from the project's root, even if its path leads there through a link", () => {
  const here = project({ "skills/a/SKILL.md": skill("a") });
  here.write({ "~/work": link(here.at(".")) });
  here.slash("convert", "--into", "codex", "~/work/skills").prints(/ {2}from skills\/a\/SKILL.md/);
});

it("gives each reason for a refusal once", () => {
  const here = project({ ".claude/commands/a.md": "$0 $1 $0 !`a` !`b` $2 $3 $4 $5 $6" });
  here.slash("convert", "--into", "codex").fails(
    1,
    /: Codex has no positional arguments \(\$0, \$1, \$2, \$3, \$4 and 2 more\); Codex has no shell blocks \(!`a`, !`b`\); --lossy/,
  );
});

it("counts the unchanged copies on a terminal, and lists them in a pipe", needs(), () => {
  const here = project(Object.fromEntries(["a", "b", "c"].map((name) => [`.claude/commands/${name}.md`, name])));
  here.slash("convert", "--into", "opencode").prints(/^write/);
  here.slash("convert").prints(/^(keep .*\.md\n?){3}$/);
  here.write({ ".claude/commands/b.md": "Changed" });
  return inTerminal(here, async (terminal) => {
    terminal.enter("slash convert");
    await terminal.sees(/convert\nreplace .*b\.md\nkeep {4}2 copies that are up to date$/m);
  });
});
