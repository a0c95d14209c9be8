import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { isRecord } from "../../../core/base/is_record.ts";
import { textField } from "../../../core/formats/fields.ts";
import { readMarkdown } from "../../../core/formats/front_matter.ts";
import { commonValue, isPlainlyValid } from "../../../core/formats/plain_yaml.ts";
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

/** The values as strict YAML reads them, or null if YAML rejects the header. */
function strictValues(header) {
  try {
    return parseYaml(header, { text: header });
  } catch {
    return null;
  }
}

const oneLineText = hostile.filter((text) => !text.includes("\n"));

it("wherever YAML sees text, so does the lenient reader", () =>
  fc.assert(
    fc.asyncProperty(oneLineText, fc.constantFrom("", '"', "'"), async (value, quote) => {
      const header = `description: ${quote}${value}${quote}\n`;
      const expected = strictValues(header)?.description;
      if (typeof expected === "string") {
        assert.equal((await read(`---\n${header}---\n`)).fields.values.description.trim(), expected.trim());
      }
    }),
    { ...SEEDED, numRuns: 2000 },
  ));

const KEYS = ["agent", "model", "subtask"];
const oneOf = (...choices) => fc.constantFrom(...choices);
const yamlKey = fc.tuple(
  oneOf(...KEYS, "base", "名前", "a/b"),
  oneOf("K", "K", "K", '"K"', "'K'", "K ", "&k K", "!!str K"),
)
  .map(([key, form]) => form.replace("K", key));
const yamlValue = oneOf(
  ...["plan", "a b", "a:b", "a#b", "a # b", "'a'", '"a\\tb"', "1.10", "7", "true", "~", "", "# c", "!!str a", "-a"],
  ...["[a, b]", "{ agent: a }", "&m { agent: merged, model: m }", "&m\n  agent: merged", "*m", "&s text", "*s"],
  ...["\n  a", "\n  a: b", "\n  a.b c: d", "\n  é: b", "\n- a\n- b", "\n  - a", "\n# c\n  a: b", "a\n  b", "a\n\n  b"],
  ...["|\n  agent: a\n  # b", ">-\n  a\n  b", '"a\n  model: b"', '"a\nmodel: b"', "{\n  agent: a\n}", "{\nagent: a\n}"],
  ...["false", "True", ">\n  a: b \n  # c", "|-\n a\n b", ">\n  a\n   b", ">\n  a\n\n  b", "|+\n  a\n", ">\n  a\n \n"],
  ...["[\n  a,\n]", "[\nmodel: a\n]", "\n  # c\n  a", "\n- a\n# c\n- b"],
);
const yamlPair = fc.tuple(yamlKey, yamlValue).map(([key, value]) => `${key}: ${value}`);
const yamlLine = fc.oneof(
  { arbitrary: yamlPair, weight: 4 },
  oneOf(
    "<<: *m",
    "<<: { model: m }",
    "<<:\n  agent: a",
    "<<: [*m]",
    "? agent\n: a",
    "# note",
    "",
    "...",
    '"\\x61gent": a',
  ),
);
const yamlHeader = fc.oneof(
  { arbitrary: fc.array(yamlLine, { maxLength: 4 }).map((lines) => lines.join("\n")), weight: 4 },
  fc.tuple(
    oneOf("{ ", "{\n", "{\n  ", "# c\n{\n", "&r {\n"),
    fc.array(yamlPair, { maxLength: 3 }),
    oneOf(", ", ",\n", ",\n  "),
  )
    .map(([opener, pairs, comma]) => `${opener}${pairs.join(comma)} }`),
);

/** A field is read as trimmed text if it is a number, and an empty one is not set. */
function comparable(values) {
  return KEYS.map((key) => values[key] ?? "").map((value) => typeof value === "number" ? String(value) : value);
}

it("wherever YAML sees a map, the quick reading gives the same values", () =>
  fc.assert(
    fc.asyncProperty(yamlHeader, oneOf("", "", "  "), async (lines, indent) => {
      const header = `${lines.replace(/^/gm, indent)}\n`;
      const expected = strictValues(header);
      fc.pre(isRecord(expected));
      const { fields } = await inMemory({}).answer(readMarkdown({ source: "f.md", text: `---\n${header}---\n` }, KEYS));
      assert.deepEqual(comparable(fields.values), comparable(expected));
    }),
    { ...SEEDED, numRuns: 3000 },
  ));

it("plain front matter is read without the YAML library's help", async () => {
  const { fields } = await read("---\ndescription: Go\n# note\ntools:\n- a\nmetadata:\n  a: b\n---\nBody");
  assert.deepEqual({ ...fields.values }, { description: "Go", tools: "- a", metadata: "a: b" });
});

const scalarLine = fc.array(oneOf(..."aaaaaaab      é—:#-\"'\\[]{},&*!|>%@`?~n\t\x85\u2028\ufeff", "true", "..."), {
  maxLength: 5,
}).map((parts) => parts.join(""));
const blockValue = fc.tuple(
  oneOf(" >", " |", " >-", " |-", " >+", ">", " > "),
  fc.array(fc.tuple(oneOf("\n  a", "\n  a", "\n  ", "\n  ", "\n ", "\n   ", "\n"), scalarLine), { maxLength: 3 }),
).map(([sign, lines]) => sign + lines.flat().join(""));

const lineValue = fc.tuple(oneOf(" a", " a", " ", "", ' "', ' "\\', " '"), scalarLine, oneOf("", "", '"', '\\""', "'"))
  .map((parts) => parts.join(""));
const anyValue = fc.oneof(lineValue, blockValue);

it("a value in a common form is what YAML makes of it", async () => {
  const values = await fc.sample(anyValue, { ...SEEDED, numRuns: 20_000 });
  const common = values.filter((value) => commonValue(value) !== null);
  assert.ok(common.length > 300);
  for (const value of common) assert.equal(commonValue(value), strictValues(`key:${value}\n`)?.key, value);
});

it("YAML takes for a map whatever is plainly valid", async () => {
  const field = fc.tuple(oneOf("name:", "a-b:", "null:", "true:", " a:"), anyValue).map((parts) => parts.join(""));
  const header = fc.array(field, { minLength: 1, maxLength: 3 }).map((fields) => `${fields.join("\n")}\n`);
  const valid = (await fc.sample(header, { ...SEEDED, numRuns: 20_000 })).filter(isPlainlyValid);
  assert.ok(valid.length > 300);
  for (const text of valid) assert.ok(isRecord(strictValues(text)), JSON.stringify(text));
});
