import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../../support/project.ts";

it("check reports a link to a folder of commands that was saved as text", () => {
  const here = project({
    "skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies\n---\nTidy up.\n",
    ".claude/skills/tidy": "../../skills/tidy",
    ".claude/commands": "../skills",
    ".cursor": "skills",
    ".claude/skills/notes": "Not a path",
    "docs/link": "../skills",
  });
  for (const paths of [[], ["."]]) {
    const findings = here.slash("check", "--json", ...paths).json().filter(({ rule }) => rule === "saved-link");
    assert.deepEqual(findings.map(({ file }) => file).sort(), [".claude/commands", ".claude/skills/tidy", ".cursor"]);
  }
});
