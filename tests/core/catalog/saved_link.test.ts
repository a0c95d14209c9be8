import assert from "node:assert/strict";
import { it } from "node:test";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { checkAll } from "../../../core/check/check_path.ts";
import { planFixes } from "../../../core/check/fix/plan_fixes.ts";
import { openToCopy } from "../../../core/convert/originals/require_no_private_text.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { GO, inMemory, WORKSPACE } from "../../support/in_memory.ts";

const USERS = { "/home/.cursor/commands/go.md": "The user's" };

for (
  const [what, files, prompt] of [
    ["a link is followed", { ...GO.opencode("../../a b.md"), "a b.md": "---\nagent: a\n---\nReal" }, "Real"],
    ["so is a chain", { ...GO.claude("../../x/a.md"), "x/a.md": "b.md", "x/b.md": "Real" }, "Real"],
    ["and a TOML file", { ".gemini/commands/go.toml": "../../a.toml", "a.toml": 'prompt = "Real"' }, "Real"],
    [
      "a skill keeps the folder of its link",
      { ".claude/skills/go/SKILL.md": "../../../a.md", "a.md": "Real" },
      "Base directory for this skill: /p/.claude/skills/go\n\nReal",
    ],
    ["a loop is skipped", { ...GO.opencode("../../a.md"), "a.md": ".opencode/commands/go.md" }, "The user's"],
    ["a dangling link is skipped", GO.opencode("../../gone.md"), "The user's"],
    ["a line end makes it text", { ...GO.opencode("../../a.md\n"), "a.md": "Real" }, "../../a.md"],
    ["a sentence is text", GO.opencode("Read ../../a.md"), "Read ../../a.md"],
    ["a path to no command file is text", { ...GO.opencode("../../a.txt"), "a.txt": "A" }, "../../a.txt"],
  ]
) it(what, async () => assert.equal(await inMemory({ ...USERS, ...files }).expand(), prompt));

for (const target of ["../home/a.md", ".notes/a.md", "ignored.md"]) {
  it(`a saved link to ${target} needs trust, at any step of a chain`, async () => {
    const base = { [target]: "Private", ".git/HEAD": "", ".gitignore": "ignored.md" };
    for (const links of [GO.opencode(`../../${target}`), { ...GO.opencode("../../b.md"), "b.md": target }]) {
      const here = inMemory({ ...base, ...links }, { trusted: false });
      await assert.rejects(here.expand(), { status: 3 });
      assert.ok(!here.asked.some(({ kind, path }) => kind === "read" && path.endsWith(target.replace("..", ""))));
      assert.equal(await inMemory({ ...base, ...links }, { trusted: false, reply: "y" }).expand(), "Private");
    }
  });
}

it("a link and its target are one command, and `check` names the link", async () => {
  const { answer } = inMemory({ ...GO.opencode("Go\n"), ...GO.claude("../../.opencode/commands/go.md") });
  assert.equal((await answer(readCatalog(HOSTS, WORKSPACE))).entries.length, 1);
  const { findings } = await answer(checkAll(HOSTS, WORKSPACE));
  assert.deepEqual(findings.map(({ rule, at }) => [rule, at.file.source]), [["saved-link", ".claude/commands/go.md"]]);
});

it("a fix never writes the target's text over the link", async () => {
  const { answer } = inMemory({ ...GO.opencode("../../a.md"), "a.md": "---\ndescription: Fix #1\n---\nGo\n" });
  const checkFiles = () => checkAll(HOSTS, WORKSPACE);
  assert.ok((await answer(checkFiles())).findings.some(({ edits }) => edits));
  // deno-lint-ignore require-yield
  const { changes } = await answer(planFixes(checkFiles, function* ({ path }) {
    return path;
  }));
  assert.deepEqual(changes, []);
});

it("a project's copy takes no private text through a saved link", async () => {
  const { answer } = inMemory({ ...GO.opencode("../../../home/a.md"), "/home/a.md": "Private" });
  const { entry } = await answer(findEntry("go", HOSTS, WORKSPACE));
  await assert.rejects(answer(openToCopy(entry, WORKSPACE)), /outside the project/);
});
