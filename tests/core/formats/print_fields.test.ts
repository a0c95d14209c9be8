import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { printFields } from "../../../core/formats/print_fields.ts";
import { printYaml } from "../../../core/formats/yaml.ts";
import { inMemory } from "../../support/in_memory.ts";

const PIECES = [
  ..."aZeEyn019_ ,.()'\"/;!?-:#\n\t[]<>|{&*é",
  "true",
  "Null",
  "NO",
  "off",
  "inf",
  "NaN",
  "0x",
  "word ",
  "---",
];

it("fields are printed just as the library prints them", async () => {
  const { answer } = inMemory({});
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(""));
  const sentence = fc.oneof(
    text,
    text.map((middle) => `[${middle}]`),
    text.map((middle) => `A${middle}z`),
    text.map((end) => "Long ".repeat(400) + end),
  );
  const agrees = async (name, description) => {
    const values = { name, "argument-hint": "file", description };
    assert.equal(await answer(printFields(values)), printYaml(values));
  };
  const names = fc.oneof(fc.constant("go"), text);
  await fc.assert(fc.asyncProperty(names, sentence, agrees), { seed: 1, numRuns: 5000 });
});

it("a plain sentence needs no library", () => {
  const printed = printFields({ name: "go-on", description: "Review a part (or all), with care." }).next();
  assert.deepEqual(printed, { done: true, value: "name: go-on\ndescription: Review a part (or all), with care.\n" });
});
