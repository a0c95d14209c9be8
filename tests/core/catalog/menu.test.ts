// What each agent makes of the files in its folders.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { menuOf, rivalsInMenus } from "../../../core/catalog/menu.ts";
import { Menus } from "../../../core/catalog/seen_by.ts";
import { checkAll } from "../../../core/check/check_path.ts";
import { asJson } from "../../../core/cli/print/check/findings.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { inMemory, WORKSPACE } from "../../support/in_memory.ts";
import { listing, skill } from "../../support/installed.ts";
import { SEEDED } from "../../support/samples.ts";

/** An agent's menu as `NAME SOURCE` lines, and what the agent leaves out as `CAUSE SOURCE` lines. */
async function menu(id, files) {
  const world = inMemory(files);
  const catalog = await world.answer(readCatalog(HOSTS, WORKSPACE));
  const { loaded, leftOut } = await world.answer(menuOf(HOSTS.find((host) => host.id === id), catalog, WORKSPACE));
  return [
    loaded.map(({ name, entry }) => `${name} ${entry.source}`),
    leftOut.map(({ cause, entry }) => `${cause} ${entry.source}`),
  ];
}

const CLAUDE = ".claude/skills/a/SKILL.md";
const SHARED = ".agents/skills/a/SKILL.md";
const GEMINI = ".gemini/skills/a/SKILL.md";
const CODEX = ".codex/skills/a/SKILL.md";

for (
  const [title, id, files, loaded, leftOut] of [
    ["a borrowed skill goes by its own name", "opencode", { [CLAUDE]: skill("b") }, [`b ${CLAUDE}`], []],
    ["a skill hides a command", "claude", { [CLAUDE]: skill("a"), ".claude/commands/a.md": "Go" }, [`a ${CLAUDE}`], [
      "overridden .claude/commands/a.md",
    ]],
    ["the shared folder wins", "gemini", { [GEMINI]: skill("a"), [SHARED]: skill("a", "Other") }, [`a ${SHARED}`], [
      `overridden ${GEMINI}`,
    ]],
    [
      "a skill removes an extension's",
      "gemini",
      {
        [SHARED]: skill("a"),
        "/home/.gemini/extensions/kit/gemini-extension.json": { name: "kit" },
        "/home/.gemini/extensions/kit/skills/a/SKILL.md": skill("a"),
      },
      [`a ${SHARED}`],
      ["overridden ~/.gemini/extensions/kit/skills/a/SKILL.md"],
    ],
    [
      "another agent's switch has no effect",
      "cursor",
      {
        [CODEX]: skill("a"),
        "/home/.codex/config.toml": '[[skills.config]]\nname = "a"\nenabled = false',
      },
      [`a ${CODEX}`],
      [],
    ],
    ["namesakes both load", "codex", { [CODEX]: skill("a"), [SHARED]: skill("a") }, [`a ${CODEX}`, `a ${SHARED}`], []],
    ["a skill needs a description", "codex", { [SHARED]: "---\nname: a\n---\nGo" }, [], [`refused ${SHARED}`]],
    ["a linked file is skipped", "codex", { "a.md": skill("a"), [CODEX]: { link: "../../../a.md" } }, [], [
      `refused ${CODEX}`,
    ]],
    ["a link that was saved as text is not followed", "claude", { "a.md": skill("a"), [CLAUDE]: "../../../a.md" }, [], [
      `refused ${CLAUDE}`,
    ]],
    ["prompts are not read", "codex", { ".codex/prompts/a.md": "Go" }, [], ["retired .codex/prompts/a.md"]],
  ]
) {
  it(`${id}: ${title}`, async () => assert.deepEqual(await menu(id, files), [loaded, leftOut]));
}

it("identical copies of a skill are seen by the agents of each folder", async () => {
  for (const [copy, isSeen] of [[skill("a"), true], [skill("a", "Other"), false]]) {
    const { row } = await listing({ [CLAUDE]: skill("a"), [SHARED]: copy });
    assert.deepEqual([row("a").host, row("a").seenBy.includes("codex")], ["claude", isSeen]);
  }
});

it("identical copies of a skill are one row", async () => {
  assert.equal((await listing({ [CLAUDE]: skill("a"), [SHARED]: skill("a") })).rows.length, 1);
});

it("Codex's own skills can be called, but are not listed and hide none of the user's", async () => {
  const { names, find } = await listing({
    "/home/.codex/skills/.system/a/SKILL.md": skill("a"),
    "/home/.codex/skills/.system/b/SKILL.md": skill("b"),
    [`/home/${SHARED}`]: skill("a", "Mine"),
  });
  assert.deepEqual([names, (await find("a")).host.id, (await find("b")).host.id], [["a"], "skills", "codex"]);
});

it("the last of Claude Code's settings that overrides a skill decides", async () => {
  const { names, row } = await listing({
    [CLAUDE]: skill("a"),
    ".claude/skills/b/SKILL.md": skill("b"),
    "/home/.claude/settings.json": { skillOverrides: { a: "off", b: "off" } },
    ".claude/settings.json": { skillOverrides: { b: "name-only" } },
  });
  assert.deepEqual([names, row("a").reason], [["b"], "skillOverrides turns it off in ~/.claude/settings.json"]);
});

it("a menu leaves out a file just where host-rejects reports the file", async () => {
  const rows = [
    ["pi", ".pi/prompts/a.md", "description: Fix: the bug", true],
    ["cline", ".cline/workflows/a.md", "description: Fix: the bug", true],
    ["opencode", ".opencode/commands/a.md", "description: Fix: the bug", false],
    ["opencode", ".opencode/commands/a.md", "argument-hint: [a] [b]", true],
    ["kilo", ".kilo/commands/a.md", "argument-hint: [a] [b]", false],
    ["kilo", ".kilo/commands/a.md", "description: 12", true],
    ["kilo", ".kilo/commands/a.md", "description: 12 # a count", true],
    ["kilo", ".kilo/commands/a.md", 'description: "12"', false],
    ["kilo", ".kilo/workflows/a.md", "description: 12", false],
  ];
  for (const [id, path, keys, isDropped] of rows) {
    const files = { [path]: `---\n${keys}\n---\nGo` };
    assert.deepEqual(await menu(id, files), isDropped ? [[], [`refused ${path}`]] : [[`a ${path}`], []]);
    const { findings } = await inMemory(files).answer(checkAll(HOSTS, WORKSPACE));
    assert.equal(findings.map(asJson).some(({ rule }) => rule === "host-rejects"), isDropped, `${path} ${keys}`);
  }
});

const EXTENSION = "/home/.gemini/extensions/kit";
const anyName = fc.constantFrom("a", "b", "c");
const anySkill = fc.tuple(
  fc.constantFrom(".claude", "/home/.claude", ".agents", ".gemini", ".opencode", ".codex", EXTENSION),
  anyName,
  anyName,
  fc.constantFrom("One", "Other", "Not: YAML"),
).map(([top, folder, name, description]) => [`${top}/skills/${folder}/SKILL.md`, skill(name, description)]);

it("a command's rivals alone tell which menus offer the command", () =>
  fc.assert(
    fc.asyncProperty(fc.array(anySkill, { minLength: 2, maxLength: 6 }), async (skills) => {
      const world = inMemory({
        ...Object.fromEntries(skills),
        [`${EXTENSION}/gemini-extension.json`]: { name: "kit" },
      });
      const catalog = await world.answer(readCatalog(HOSTS, WORKSPACE));
      const menus = new Menus(catalog, HOSTS, WORKSPACE);
      for (const entry of catalog.entries) {
        const fewer = new Menus(rivalsInMenus(entry.definition.name, catalog), HOSTS, WORKSPACE);
        assert.deepEqual(await world.answer(fewer.seenBy(entry)), await world.answer(menus.seenBy(entry)));
      }
    }),
    { ...SEEDED, numRuns: 150 },
  ));
