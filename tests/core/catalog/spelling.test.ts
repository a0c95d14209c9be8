import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { findCommand, splitTypedLine } from "../../../core/catalog/find_command.ts";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { nameKey } from "../../../core/model/command.ts";
import { inMemory, WORKSPACE } from "../../support/in_memory.ts";
import { claudePlugins, skill } from "../../support/installed.ts";
import { SEEDED } from "../../support/samples.ts";

const [NFC, NFD] = ["caf\u00e9", "cafe\u0301"];
const plugin = (name, files) => claudePlugins({ [name]: { files } });

/** Some files, a name, and whether the name finds a command. */
const LOOKUPS = [
  [{ ".claude/commands/Ship.md": "Go" }, "Ship", true],
  [{ ".claude/commands/Ship.md": "Go" }, "ship", false],
  [{ ".claude/commands/ship.MD": "Go" }, "ship", false],
  [{ ".claude/commands/Git/push.md": "Go" }, "git:push", false],
  [{ ".claude/commands/Ship.md": { link: "../../a.md" }, "a.md": "Go" }, "Ship", true],
  [{ ".claude/commands/Ship.md": { link: "../../ship.md" }, "ship.md": "Go" }, "ship", false],
  [{ ".claude/skills/low/skill.md": skill("low") }, "low", false],
  [plugin("kit", { "skills/Pdf/SKILL.md": "Go" }), "kit:pdf", false],
  [plugin("kit", { "skill.md": skill("low") }), "kit:low", false],
  [plugin("kit", { "skills/skill.md": "Notes", "skills/pdf/SKILL.md": "Go" }), "kit:pdf", true],
  ...[[NFC, NFD], [NFD, NFC]].flatMap(([saved, typed]) => [
    [{ [`.claude/commands/${saved}.md`]: "Go" }, typed, true],
    [{ [`.claude/commands/${saved}.md`]: "Go" }, typed.toUpperCase(), false],
    [{ [`.claude/commands/${saved}/${typed}.md`]: "Go" }, `${typed}:${saved}`, true],
    [{ [`.claude/commands/${saved}-${typed}.md`]: "Go" }, `${typed}-${typed}`, true],
    [{ [`.commands/${saved}.md`]: "Go" }, typed, true],
    [{ ".agents/skills/other/SKILL.md": skill(saved) }, typed, true],
    [{ "opencode.json": { command: { [saved]: { template: "Go" } } } }, typed, true],
    [plugin(saved, { [`commands/${saved}.md`]: "Go" }), `${typed}:${typed}`, true],
  ]),
];

for (const ignoresCase of [false, true]) {
  const disk = `on a disk that ${ignoresCase ? "ignores" : "minds"} case`;

  it(`minds a name's case and not its Unicode form, ${disk}`, async () => {
    for (const [files, name, isFound] of LOOKUPS) {
      const { entry } = await inMemory(files, { ignoresCase }).answer(findEntry(name, HOSTS, WORKSPACE));
      assert.equal(Boolean(entry), isFound, `${escape(name)} in ${Object.keys(files).map(escape)}`);
    }
  });

  it(`finds what the catalog lists, ${disk}`, async () => {
    const names = fc.constantFrom("go", "Go", NFC, NFD, NFD.toUpperCase(), `${NFC}/go`, `${NFD}:go`);
    const shapes = fc.constantFrom(
      ".claude/commands/*.md",
      ".claude/skills/*/SKILL.md",
      ".claude/skills/*/skill.md",
      ".cursor/commands/*.md",
      "/home/.codex/prompts/*.md",
    );
    const paths = fc.tuple(shapes, names).map(([shape, name]) => shape.replace("*", name));
    // Such a disk cannot hold two spellings of one name in a folder.
    const selector = (path) => ignoresCase ? path.normalize().toLowerCase().split("/", 3).join() : path;
    const property = fc.asyncProperty(fc.uniqueArray(paths, { selector }), names, async (saved, name) => {
      const { answer } = inMemory(Object.fromEntries(saved.map((path) => [path, "Go"])), { ignoresCase });
      const { winners } = await answer(readCatalog(HOSTS, WORKSPACE));
      assert.equal((await answer(findEntry(name, HOSTS, WORKSPACE))).entry?.path, winners.get(nameKey(name))?.path);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 60 });
  });

  it(`lists no folder to find a command that is there, ${disk}`, async () => {
    for (const [saved, typed] of [["go", "go"], ["git/push", "git:push"], [NFD, NFC], ["\u5be9", "\u5be9"]]) {
      const { answer, asked } = inMemory({ [`.opencode/commands/${saved}.md`]: "Go" }, { ignoresCase });
      assert.ok((await answer(findEntry(typed, HOSTS, WORKSPACE))).entry);
      const listed = asked.filter(({ kind, path }) => kind === "list" && path.includes("commands"));
      assert.deepEqual(listed, [], saved);
    }
  });
}

it("leaves the arguments as they were typed after a name with a space, in either form", async () => {
  for (const [saved, typed] of [[NFC, NFD], [NFD, NFC]]) {
    const { answer } = inMemory({ [`.claude/commands/le ${saved}.md`]: "Go" });
    const { input } = await answer(findCommand(splitTypedLine(`/le ${typed} ${NFD}`), HOSTS, WORKSPACE));
    assert.equal(input.typed, ` ${NFD}`);
  }
});
