import assert from "node:assert/strict";
import { it } from "node:test";
import { bashLines } from "../../../core/cli/complete/print_choices.ts";
import { groupedList } from "../../../core/cli/print/grouped_list.ts";
import { whereLooked } from "../../../core/cli/print/rows.ts";
import { plain } from "../../../core/cli/print/style.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { WORKSPACE } from "../../support/in_memory.ts";

const NAMES = ["a-plugin-for-teams:go", "a-plugin-for-teams:finish-the-whole-branch"];
const description = `Does ${"much ".repeat(30)}`;
const tooWide = (lines) => lines.filter((line) => line.length > 80);

it("the descriptions of a plugin's long names line up, in a list and after Tab", () => {
  const rows = NAMES.map((name) => ({ name, description, host: "claude", scope: "user", plugin: "kit" }));
  const listed = groupedList(rows, HOSTS, { columns: 80, paint: plain, keepsOrder: true }).split("\n").slice(1);
  const cursor = { word: "", replaced: "", quote: "", isListing: true, columns: 80 };
  const offered = bashLines(NAMES.map((text) => ({ text, description })), cursor);
  for (const lines of [listed, offered]) {
    assert.deepEqual(tooWide(lines), []);
    assert.match(lines[1], /Does/);
    assert.equal(lines[0].indexOf("Does"), lines[1].indexOf("Does"));
  }
});

it("the places where slash looked are wrapped to the terminal", () => {
  assert.deepEqual(tooWide(whereLooked(HOSTS, WORKSPACE, 80).split("\n")), []);
});
