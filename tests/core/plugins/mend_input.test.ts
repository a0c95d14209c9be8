import assert from "node:assert/strict";
import { it } from "node:test";
import { mendInput } from "../../../core/plugins/mend_input.ts";

const LEFT_OUT = Symbol("left out");
const NUMBERS = { type: "array", items: { type: "number" } };

/** An optional field's schema, what the model gave, and what the tool is to get. */
const CASES = [
  [{ type: "number" }, "3.5", 3.5],
  [{ type: "number" }, " ", " "],
  [{ type: "number" }, "Infinity", "Infinity"],
  [{ type: "integer" }, "3.5", "3.5"],
  [{ type: "integer" }, "9007199254740993", "9007199254740993"],
  [{ type: "boolean" }, "false", false],
  [{ type: "boolean" }, "no", "no"],
  [{ type: "string" }, "3", "3"],
  [{ type: "string" }, null, LEFT_OUT],
  [{ type: "string" }, {}, LEFT_OUT],
  [{ type: "object" }, {}, {}],
  [{ type: "string", nullable: true }, null, null],
  [{ type: ["number", "null"] }, null, null],
  [{ type: ["number", "null"] }, "3", 3],
  [{ anyOf: [{ type: "number" }, { type: "string" }] }, "3", "3"],
  [{ $ref: "#/$defs/count" }, "3", 3],
  [{ $ref: "#/$defs/loop" }, "3", "3"],
  [NUMBERS, '["1", 2]', [1, 2]],
  [NUMBERS, "1", [1]],
  [NUMBERS, "one", "one"],
  [{ type: "array", prefixItems: [{ type: "string" }, { type: "number" }] }, ["1", "2"], ["1", 2]],
  [{ type: "object", properties: { n: { type: "number" } }, additionalProperties: false }, '{"n":"1","m":2}', { n: 1 }],
  [{ type: "object", properties: { n: { type: "number" } }, required: ["n"] }, { n: null }, { n: null }],
];

for (const [field, given, mended] of CASES) {
  it(`${JSON.stringify(given)} for ${JSON.stringify(field)}`, () => {
    const $defs = { count: { type: "integer" }, loop: { $ref: "#/$defs/loop" } };
    const schema = { type: "object", properties: { field }, $defs };
    assert.deepEqual(mendInput({ field: given }, schema), mended === LEFT_OUT ? {} : { field: mended });
  });
}
