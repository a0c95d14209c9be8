import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { textField } from "../../../core/formats/fields.ts";
import { readMarkdown } from "../../../core/formats/front_matter.ts";
import { parseYaml } from "../../../core/formats/yaml.ts";
import { inMemory } from "../../support/in_memory.ts";
import { hostile, SEEDED } from "../../support/samples.ts";

const read = (text, dropsJunk) =>
  inMemory({}).answer(readMarkdown({ source: "f.md", text }, ["description", "argument-hint"], { dropsJunk }));

/** The front matter of a file, and the description that is read from it. */
const HEADERS = [
  ["description: Fix: the bug", "Fix: the bug"],
  ["description: Fix it # a comment", "Fix it"],
  ["description: 1.10", "1.10"],
  ["description:no space", "no space"],
  [`description: "Say \\"hi\\""`, 'Say "hi"'],
  [`description: "Use "this" one"`, 'Use "this" one'],
  ["description: 'It''s here'", "It's here"],
  [`description: "Fix it" # a "comment"`, "Fix it"],
  ["description: [WIP] draft", "[WIP] draft"],
  ["description: >-\n  one\n  two\nargument-hint: [a] [b]", "one two"],
  ["description: one\ntwo", "one two"],
  ["  description: indented\n  other: x", "indented"],
  ["tools:\n\t- a\ndescription: 'tabs'", "tabs"],
  ['{ "description": "JSON" }', "JSON"],
  [`description: "a" and "b"`, '"a" and "b"'],
  ["description: ~", null],
];

for (const [header, description] of HEADERS) {
  it(`reads ${JSON.stringify(header)}`, async () => {
    const { fields, body } = await read(`---\n${header}\n---\nBody`);
    assert.deepEqual([textField(fields, "description"), body.text], [description, "Body"]);
  });
}

it("dashes round prose are rules in the body", async () => {
  assert.equal((await read("---\nSome prose.\n---\nMore")).body.text, "---\nSome prose.\n---\nMore");
});

it("a header that never closes is a failure, or for Claude Code the body", async () => {
  await assert.rejects(read("---\ndescription: x\nBody"), /f.md:1: the front matter never closes/);
  assert.equal((await read("---\ndescription: x\nBody", true)).body.text, "---\ndescription: x\nBody");
});

/** The description as strict YAML reads it, or null if YAML rejects the header. */
function strictDescription(header) {
  try {
    return parseYaml(header, { text: header }).description;
  } catch {
    return null;
  }
}

const oneLineText = hostile.filter((text) => !text.includes("\n"));

it("wherever YAML sees text, so does the lenient reader", () =>
  fc.assert(
    fc.asyncProperty(oneLineText, fc.constantFrom("", '"', "'"), async (value, quote) => {
      const header = `description: ${quote}${value}${quote}\n`;
      const expected = strictDescription(header);
      if (typeof expected === "string") {
        assert.equal((await read(`---\n${header}---\n`)).fields.values.description.trim(), expected.trim());
      }
    }),
    { ...SEEDED, numRuns: 2000 },
  ));
