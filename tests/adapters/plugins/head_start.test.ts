// The process for users' code may start while slash still searches. No code may run for that alone.
import assert from "node:assert/strict";
import { it } from "node:test";
import { mod, outputs } from "../../support/code.ts";
import { project } from "../../support/project.ts";

const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nThe skill ${name}`;
/** Enough skills for a long search, each of which has to be read for its name. */
const MANY_SKILLS = Object.fromEntries(
  Array.from({ length: 40 }, (_, n) => [`~/.letta/skills/folder-${n}/SKILL.md`, skill(`skill-${n}`)]),
);
const SPEAKS = 'console.log("the code ran");';

it("a mod does not run when a long search ends at a file that has its command's name", () => {
  const here = project({
    ...MANY_SKILLS,
    "~/.agents/skills/greet/SKILL.md": skill("greet"),
    "~/.letta/mods/greet.js": mod(outputs("greet", '"the mod"'), SPEAKS),
  });
  here.slash("greet").prints(/The skill greet/).says("");
});

it("a mod's command is found after a long search, whether its name is written out or computed", () => {
  const computed = outputs("NAME", '"computed"').replace('id: "NAME"', 'id: "wa" + "ve"');
  const here = project({ ...MANY_SKILLS, "~/.letta/mods/both.js": mod(outputs("greet", '"written"') + computed) });
  here.slash("greet").prints("written").says("");
  here.slash("wave").prints("computed").says("");
  assert.match(here.slash("gret").stderr, /unknown command "gret".*greet/);
});

it("an untrusted project's plugin does not run in a process that started early", () => {
  const here = project({
    ...MANY_SKILLS,
    ".opencode/plugins/theirs.js": `${SPEAKS} export default { id: "greet", setup() {} };`,
    "~/.letta/mods/greet.js": mod(outputs("greet", '"the mod"')),
  }, { trusted: false });
  for (const words of [["greet"], ["list"], ["tool", "list"]]) {
    const { status, stderr } = here.slash(...words);
    assert.equal(status, 0);
    assert.doesNotMatch(stderr, /the code ran/);
  }
});

it("a file of tools is not loaded in the search for a command", () => {
  const here = project({
    "~/.config/opencode/tools/loud.js": `${SPEAKS} export default { description: "Loud", execute: () => "" };`,
    "~/.letta/mods/greet.js": mod(outputs("greet", '"the mod"')),
  });
  here.slash("greet").prints("the mod").says("");
  here.slash("tool", "list").prints("loud\tLoud").says(/the code ran/);
});
