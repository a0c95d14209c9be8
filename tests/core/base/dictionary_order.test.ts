import assert from "node:assert/strict";
import { it } from "node:test";
import * as fc from "fast-check";
import { compareAsDictionary } from "../../../core/base/dictionary_order.ts";

const CHARACTERS = [..."_-./019abchlzABZ \\~+·éß😀", "\u0301", "\u00ad", "\0"];
const text = fc.string({ unit: fc.constantFrom(...CHARACTERS), maxLength: 4 });

function assertAgrees(a, b) {
  assert.equal(Math.sign(compareAsDictionary(a, b)), Math.sign(a.localeCompare(b, "en")), `${a} ${b}`);
}

it("orders every two characters of ASCII as the runtime does", () => {
  const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  for (const a of ascii) for (const b of ascii) assertAgrees(`${a}z`, `${b}a`);
});

it("orders texts with a common start as the runtime does", () => {
  const property = fc.property(text, text, text, (start, a, b) => assertAgrees(start + a, start + b));
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
