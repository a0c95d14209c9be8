import assert from "node:assert/strict";
import { it } from "node:test";
import { read } from "../../../core/base/questions.ts";
import { readCatalog } from "../../../core/catalog/catalog.ts";
import { findCommand, splitOperands, splitTypedLine } from "../../../core/catalog/find_command.ts";
import { cursor } from "../../../core/hosts/cursor.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { placeIn, userFolderAt } from "../../../core/model/place.ts";
import { inMemory, native, WORKSPACE } from "../../support/in_memory.ts";

const FILES = {
  ".claude/skills/pr/SKILL.md": "---\nname: Review Pull Request\n---\nGo",
  ".opencode/commands/two words.md": "Go",
  ".opencode/commands/two words more.md": "Go",
  ".opencode/commands/init.md": "Go",
  "loose.md": "Go",
};

async function found(line) {
  const { kind, entry, name, input } = await inMemory(FILES).answer(findCommand(line, HOSTS, WORKSPACE));
  return [kind, entry?.definition.name ?? name, input?.typed];
}

for (
  const [operand, expected] of [
    ["/Review Pull Request 42", ["file", "pr", " 42"]],
    ["/two words  x", ["file", "two words", "  x"]],
    ["/two words more", ["file", "two words more", ""]],
    ["two words", ["file", "two words", ""]],
    ["/two wordsmith", ["not found", "two", undefined]],
    ["init", ["file", "init", ""]],
    ["/help me", ["built-in", "help", " me"]],
    ["./loose.md", ["file", "loose", ""]],
    ["/p/loose.md", ["file", "loose", ""]],
    ["/gone.md", ["not found", "gone.md", undefined]],
  ]
) it(`finds ${operand}`, async () => assert.deepEqual(await found(splitOperands([operand], true)), expected));

it("only the command line can name a file", async () => {
  assert.equal((await found(splitTypedLine("/./loose.md")))[0], "not found");
});

it("a host can read a manifest to say where its commands lie, and hand-placed ones come first", async () => {
  function* installedPlaces(workspace) {
    const { text: root } = yield* read("/home/manifest");
    const place = placeIn(userFolderAt(workspace, root), "commands", cursor.read, { suffix: ".md" });
    return [{ ...place, origin: { kind: "plugin", name: "kit", root } }];
  }
  const { answer } = inMemory({
    "/home/manifest": native("/home/kit"),
    "/home/kit/commands/a.md": "Go",
    "/home/kit/commands/b.md": "Go",
    "/home/.cursor/commands/b.md": "Go",
  });
  const hosts = [{ ...cursor, installedPlaces }];
  const { winners } = await answer(readCatalog(hosts, WORKSPACE));
  for (const [name, kind] of [["a", "plugin"], ["b", "hand-placed"]]) {
    const { entry } = await answer(findCommand(splitTypedLine(`/${name}`), hosts, WORKSPACE));
    assert.deepEqual([entry.origin.kind, winners.get(name).origin.kind], [kind, kind]);
  }
});
