// The scanner that expands blocks is slash's own, so it is held to a full parser of bash.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { it } from "node:test";
import { forEachChild, parse } from "unbash";
import { findPositions } from "../../../core/template/positions.ts";
import { scanShell } from "../../../core/shell/scan_shell.ts";
import { shellPlaceholdersOf } from "../../../core/template/template.ts";
import { GO, inMemory } from "../../support/in_memory.ts";
import { SEEDED } from "../../support/samples.ts";

/** One of some forms, in which each `<name>` is replaced by text of that kind. The first form is the simplest. */
function forms(tie, ...texts) {
  const filled = (text) =>
    fc.tuple(...text.split(/<([a-z]+)>/).map((part, index) => index % 2 ? tie(part) : fc.constant(part)))
      .map((parts) => parts.join(""));
  return fc.oneof({ maxDepth: 5, depthIdentifier: "script" }, ...texts.map(filled));
}

const { command: scripts } = fc.letrec((tie) => ({
  sum: forms(tie, "$1", "n", "<sum> + <sum>", "(<sum>)", "((<sum>)) * 2", "$((<sum>))", "$( <command> )"),
  pattern: forms(tie, "$1", "^((a|b)c)", "(([0-9]+)\\.)+$1", "((a)|$1)", "^(#|$1)", '(("$1"))', "(a)(b)"),
  test: forms(
    tie,
    "-n $1",
    "$v =~ <pattern>",
    "$1 -gt 2",
    "2 -eq $1",
    "$v == @((a)|$1)",
    "((<test>))",
    "( <test> )",
    "<test> && <test>",
    "! (<test>)",
  ),
  word: forms(
    tie,
    "$1",
    '"$1"',
    "'$1'",
    "'(( $1'",
    '"(($1))"',
    "')'",
    "\\(\\($1",
    "$((<sum>))",
    '"$((<sum>))"',
    "$( <command> )",
    '"$( <command> )"',
    "$((echo <word>) | cat)",
    "<((echo <word>))",
    "${v:-$1}",
  ),
  command: forms(
    tie,
    "echo $1",
    "echo <word> <word>",
    "v=<word>",
    "((<sum>))",
    "[[ <test> ]]",
    "( <command> )",
    "([[ <test> ]])",
    "((echo <word>) | cat)",
    "((echo <word>); <command> )",
    "<command> && <command>",
    "<command>; <command>",
    "<command> # it's ((\n<command>",
    "if((<sum>)); then <command>; fi",
    "while [[ <test> ]]; do <command>; done",
    "for((i = <sum>; i < 9; i++)); do <command>; done",
    "case $v in a) <command>;; esac",
    "{ <command>; }",
    "(( $( case $v in a) <command>;; esac ) > $1 ))",
  ),
}));

const ARITHMETIC = ["ArithmeticCommand", "ArithmeticExpansion", "ArithmeticFor"];
const NEW_COMMANDS = ["CommandExpansion", "ArithmeticCommandExpansion", "ProcessSubstitution", "CompoundList"];

/** How unbash says that the text at an offset is read. The innermost node that has a say decides. */
function readingAt(offset, node, outer = "bare") {
  let reading = outer;
  if (node.pos <= offset && offset < node.end) {
    if (ARITHMETIC.includes(node.type) || /^-(gt|eq)$/.test(node.operator)) reading = "arithmetic";
    else if (NEW_COMMANDS.includes(node.type)) reading = "bare";
    else if (node.type === "DoubleQuoted" && outer === "bare") reading = "double";
    else if (node.type === "SingleQuoted") reading = "single";
  }
  let inner = reading;
  forEachChild(node, (child) => {
    if (child.pos <= offset && offset < child.end) inner = readingAt(offset, child, reading);
  });
  return inner;
}

it("each argument is quoted, or is arithmetic, just where unbash says", () =>
  fc.assert(
    fc.property(scripts, (raw) => {
      const tree = parse(raw);
      // unbash rejects a few of the deepest nestings, which bash accepts.
      fc.pre(!tree.errors?.length);
      const placeholders = findPositions(raw, { first: 1 });
      const matches = new Map(placeholders.map((placeholder) => [placeholder.at, placeholder]));
      const block = scanShell({ at: 0, raw }, { at: 0, raw }, matches);
      assert.deepEqual(
        shellPlaceholdersOf(block).map(({ quoting }) => quoting.startsWith("word") ? "bare" : quoting),
        placeholders.map(({ at }) => readingAt(at, tree)),
      );
    }),
    { ...SEEDED, numRuns: 1500 },
  ));

it("the brackets of a regular expression evaluate nothing, but arithmetic in one does", async () => {
  const planOf = (pattern) => inMemory(GO.opencode(`!\`v=$1; [[ a =~ ${pattern} ]]\``)).planOf(["x[$(date)]"]);
  await planOf("^((a|b)c)");
  for (const pattern of ["^$((v))", "a ]] && ((v)) && [[ a"]) await assert.rejects(planOf(pattern), /could run/);
});
