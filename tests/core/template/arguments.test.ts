import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { argumentsOf, lineOf } from "../../../core/template/arguments.ts";
import { hostile, SEEDED } from "../../support/samples.ts";

const split = (typed, named) => argumentsOf({ input: { typed, words: [] }, piped: null }, named).words;

/** A typed line, its words, and whether the host has named arguments. */
const LINES = [
  [`a  "b c" 'd e'`, ["a", "b c", "d e"]],
  [`"{ "key": "value" }" x`, [`{ "key": "value" }`, "x"]],
  [`"{"a":"b c"}"`, [`{"a":"b c"}`]],
  [`"a "b "c" d" e"`, [`a "b "c" d" e`]],
  [`don't say 'it's fine'`, ["don't", "say", "it's fine"]],
  [String.raw`a "{ \"key\": \"value\" }" b`, ["a", `{ "key": "value" }`, "b"]],
  [String.raw`"say \"hi\" twice" "\"x\""`, [`say "hi" twice`, `"x"`]],
  [String.raw`"c:\dir\" next`, ["c:\\dir\\", "next"]],
  [String.raw`"c:\my dir\" "d:\a b\" "e f"`, ["c:\\my dir\\", "d:\\a b\\", "e f"]],
  [String.raw`'a \" b' c\"d`, ['a \\" b', 'c\\"d']],
  [String.raw`K="a \"b\" c"`, [`K=a "b" c`], true],
  [`"never closed`, [`"never`, "closed"]],
  [`a"b c"d C:\\tmp`, [`a"b`, `c"d`, "C:\\tmp"]],
  [`"" " padded "`, ["", " padded "]],
  [`K="a b"`, [`K="a`, `b"`]],
  [`K="a b" J=c`, ["K=a b", "J=c"], true],
];

for (const [typed, words, named] of LINES) {
  it(`splits ${typed}${named ? " with names" : ""}`, () =>
    assert.deepEqual(split(typed, named).map(({ text }) => text), words));
}

it("the words of any line join to that line", () =>
  fc.assert(
    fc.property(hostile, fc.boolean(), (typed, named) => assert.equal(lineOf(split(typed, named)), typed.trim())),
    SEEDED,
  ));
