import assert from "node:assert/strict";
import { it } from "node:test";
import { GO, inMemory, native } from "../../support/in_memory.ts";

const FILES = { "docs/設計.md": "one\ntwo", "docs/API設計_x.md": "API", "資料/a.txt": "A", "/home/plan.md": "STEPS" };
const world = (template, options) => inMemory({ ...FILES, ...GO.opencode(template) }, options);

for (
  const [template, prompt] of [
    ["@docs/設計.mdを読む", '<file path="docs/設計.md">\none\ntwo\n</file>を読む'],
    ["@docs/API設計_$1.mdを読む", '<file path="docs/API設計_x.md">\nAPI\n</file>を読む'],
    ["@$HOME/plan.md", '<file path="~/plan.md">\nSTEPS\n</file>'],
    ["@${HOME}/plan.mdを読む", '<file path="~/plan.md">\nSTEPS\n</file>を読む'],
    ["@資料\\a.txt.", '<file path="資料/a.txt">\nA\n</file>.'],
    ["@.\\docs\\..\\資料\\a.txt", '<file path="資料/a.txt">\nA\n</file>'],
    ["@docs\\API設計_$1.md", '<file path="docs/API設計_x.md">\nAPI\n</file>'],
    ["@~\\plan.md", '<file path="~/plan.md">\nSTEPS\n</file>'],
    ["@~/plan.md\\nNext", '<file path="~/plan.md">\nSTEPS\n</file>\\nNext'],
    ["@docs\\gone.md and @CORP\\ada", "@docs\\gone.md and @CORP\\ada"],
    ["@$HOMES/plan.md", "@$HOMES/plan.md"],
  ]
) it(template, async () => assert.equal(await world(template).expand(template.includes("$1") ? "x" : ""), prompt));

it("a folder and a range of lines may have prose after them", async () => {
  const { pieces } = await world("@資料を見て、@docs/設計.md#L2を読む").planOf();
  const shown = pieces.map((piece) => piece.label ? [piece.label, piece.lines?.from] : piece);
  assert.deepEqual(shown, [["資料", undefined], "を見て", "、", ["docs/設計.md", 2], "を読む"]);
});

it("a missing file is warned of by its own name, and is not taken for its folder", async () => {
  const here = world("@docs/仕様.mdを読む");
  assert.equal(await here.expand(), "@docs/仕様.mdを読む");
  assert.deepEqual((await here.planOf()).warnings, ["@docs/仕様.md stays as typed: there is no such file"]);
});

it("every spelling of a private path needs trust, and no argument may name one", async () => {
  for (const reference of ["@~/plan.md", "@~\\plan.md", "@$HOME/plan.md", "@${HOME}/plan.md", "@/home/plan.mdを読む"]) {
    const { needsTrust } = await world(reference, { trusted: false }).planOf();
    assert.deepEqual(needsTrust.toRead, [native("/home/plan.md")]);
    for (const template of ["$1", "@$1"]) assert.doesNotMatch(await world(template).expand([reference]), /STEPS/);
  }
});
