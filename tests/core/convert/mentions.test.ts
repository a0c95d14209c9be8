import assert from "node:assert/strict";
import { it } from "node:test";
import { withNewDescription, withNewNames } from "../../../core/convert/mentions.ts";

const NEW_NAMES = new Map([["a:b", "a-b"], ["c/d", "c-d"]]);
const text = (text) => ({ kind: "text", text });

it("a whole mention is respelt", () => {
  assert.deepEqual(withNewNames([text('/a:b, (/c/d) **/a:b**: "/a:b". /a:b: x')], NEW_NAMES), [
    text('/a-b, (/c-d) **/a-b**: "/a-b". /a-b: x'),
  ]);
});

it("so is one in a description, and in no other key", () => {
  const file = (name) => `---\nhint: /a:b\ndescription: >\n  After /${name}\n---\ndescription: /a:b\n`;
  assert.equal(withNewDescription(file("a:b"), NEW_NAMES), file("a-b"));
});

it("paths, links, longer names, calls of slash and blocks are not", () => {
  const block = { kind: "block", raw: "!`echo /a:b`" };
  const texts = ["x/c/d ./c/d //c/d /c/d/ /c/d.md /c/d/e", "[x](/c/d)", "/a:b:c /a:b-c /a:bc /a:b-*", "slash /a:b"];
  for (const parts of [...texts.map((each) => [text(each)]), [block, text("/a:b or /a:b"), block]]) {
    assert.deepEqual(withNewNames(parts, NEW_NAMES), parts);
  }
});
