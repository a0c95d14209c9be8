import assert from "node:assert/strict";
import { it } from "node:test";
import { parseCall } from "../../../core/cli/parse/parse_call.ts";

const VALID_LINES = [
  ["--json -C x go --json -", null, { json: true, directory: "x" }, ["go", "--json", "-"]],
  ["--from=forge list --all", "list", { from: "forge", all: true }, []],
  ["run --trust list --all", "run", { trust: true }, ["list", "--all"]],
  ["-Cx tool call t a=1 --json", "tool", { directory: "x", json: true }, ["call", "t", "a=1"]],
  ["run -- --odd", "run", {}, ["--odd"]],
  ["convert --into a --into=b,c --from e --from d", "convert", { into: ["a", "b,c"], from: "d" }, []],
  ["-hVC x check a -- --fix", "check", { help: true, version: true, directory: "x" }, ["a", "--fix"]],
  ["--model -1 --agent=a=b go", null, { model: "-1", agent: "a=b" }, ["go"]],
  ["-i --to-arg --mode --to-arg=a,b go", null, { interactive: true, "to-arg": ["--mode", "a,b"] }, ["go"]],
  ["/list", null, {}, ["/list"]],
];

for (const [line, verb, options, operands] of VALID_LINES) {
  it(`reads ${line}`, () => assert.deepEqual(parseCall(line.split(" ")), { verb, options, operands }));
}

const WRONG_LINES = [
  ["--jsno go", /unknown option --jsno; did you mean --json/],
  ["--model --json go", /--model needs a value/],
  ["--json=yes go", /takes no value/],
  ["-help", /unknown option -help; did you mean --help/],
  ["--constructor go", /unknown option --constructor/],
  ["--from= go", /--from= needs a value: HOST/],
  ["list -C", /-C needs a value: DIR/],
  ["--all go", /--all goes with `slash list`/],
];

for (const [line, message] of WRONG_LINES) {
  it(`refuses ${line}`, () => assert.throws(() => parseCall(line.split(" ")), { status: 2, message }));
}
