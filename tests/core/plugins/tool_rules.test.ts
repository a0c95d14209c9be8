import assert from "node:assert/strict";
import { it } from "node:test";
import * as fc from "fast-check";
import { refusalByRules } from "../../../core/plugins/tool_rules.ts";

it("a rule's wildcards match what a regular expression would", () => {
  const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  const property = fc.property(textOf("a", "b", "*", "?"), textOf("a", "b"), (pattern, name) => {
    const expected = new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`).test(name);
    assert.equal(refusalByRules(name, [{ pattern, refusal: "no" }]) === "no", expected);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
