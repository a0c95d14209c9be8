// Every part of a template knows the exact stretch of the file, as it is on disk, that it was read from.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { spanOnDisk } from "../../../core/base/source.ts";
import { findEntry } from "../../../core/catalog/find_entry.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { inMemory, WORKSPACE } from "../../support/in_memory.ts";
import { SEEDED } from "../../support/samples.ts";

const savedOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

/** The file's text, with «» round a span. */
function marked(location) {
  const { original } = location.file;
  const { start, end } = spanOnDisk(location);
  return `${original.slice(0, start)}«${original.slice(start, end)}»${original.slice(end)}`;
}

async function open(files) {
  const { answer } = inMemory(files);
  const { entry } = await answer(findEntry("go", HOSTS, WORKSPACE));
  return { command: await answer(entry.definition.open()), answer };
}

/** Where the last placeholder, block or reference of `go` is written. */
async function lastNode(files) {
  const { template } = (await open(files)).command;
  return marked(template.locate(template.nodes.findLast((node) => node.kind !== "text")));
}

const unmarked = (text) => text.replace(/[«»]/g, "");

/** A file's path and its text, with «» round the last node of its template. */
const FILES = [
  [".opencode/commands/go.md", "---\ndescription: $1\n---\n\n  \\$1 and\n«!`a\nb`» end"],
  ["opencode.json", '{"x": {env:X}, "command": {"go": {"template": "\\\\@a\\n\\u00e9\\" «@\\u0061\\/b» c"}}}'],
  [
    ".gemini/commands/go.toml",
    'description = """\nprompt = "{{args}}"\n"""\n  prompt = """\n\\U0001F600 \\\n  «{{args}}»"""',
  ],
  [".gemini/commands/go.toml", "# prompt = '\n'prompt' = '''\n\\n «!{a \\t}»'''"],
];

for (const [path, text] of FILES) {
  it(`finds a span in ${JSON.stringify(text)}`, async () => {
    for (const saved of [text, savedOnWindows(text)]) assert.equal(await lastNode({ [path]: unmarked(saved) }), saved);
  });
}

it("finds a span in a file that a JSON template takes in", async () => {
  const command = { go: { template: "First {file:part.md} last" } };
  assert.equal(await lastNode({ "opencode.json": { command }, "part.md": "\n Use $1.\n" }), "\n Use «$1».\n");
});

const YAML_SCALARS = [
  "say {{x}} and\n      «{{x}}»",
  '"\\t\\"{{x}}\\x41 \\\n      «{{x}}»"',
  "'it''s {{x}}\n\n      «{{x}}»'",
  "|- # {{x}}\n      {{x}}\n        «{{x}}»",
  "&a >\n      # {{x}}\n\n      «{{x}}»",
];

for (const scalar of YAML_SCALARS) {
  it(`finds a span in the YAML scalar ${JSON.stringify(scalar)}`, async () => {
    const text = savedOnWindows(`commands: [{ name: go }]\nagents:\n  - subscribe: [go]\n    user_prompt: ${scalar}\n`);
    const { command, answer } = await open({ "forge.yaml": unmarked(text) });
    const [{ prompt }] = await answer(command.subscribers());
    assert.equal(marked(prompt.locate({ at: prompt.text.lastIndexOf("{{x}}"), raw: "{{x}}" })), text);
  });
}

it("finds a placeholder in JSON after any text", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (before) => {
      const text = JSON.stringify({ command: { go: { template: `${before.replace(/[«»]/g, "")}\n\n «$ARGUMENTS»` } } });
      assert.equal(await lastNode({ "opencode.json": unmarked(text) }), text);
    }),
    SEEDED,
  ));
