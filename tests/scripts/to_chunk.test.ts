import assert from "node:assert/strict";
import { it } from "node:test";
import { toChunk } from "../../scripts/bundle/to_chunk.ts";

it("a chunk's regular expressions are in ASCII, and match what they did", () => {
  const literals = ["/[“”…]/g", "/\\…/g", "/\\\\…/g", "/[😀é]/gu", "/😀/g", "/[à-ü]+/gi"];
  const text = "a “b” \\… … 😀 É é u2026";
  for (const literal of literals) {
    const { code } = toChunk(`const pattern=${literal};export{pattern};`, (name) => name);
    assert.doesNotMatch(code, /[\u0080-\uffff]/);
    const expected = text.match(eval(literal));
    assert.ok(expected);
    assert.deepEqual(text.match(eval(code)().pattern), expected);
  }
});
