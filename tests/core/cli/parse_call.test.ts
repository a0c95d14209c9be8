import assert from "node:assert/strict";
import { it } from "node:test";
import { parseCall } from "../../../core/cli/parse_call.ts";

for (
  const [line, verb, options, operands] of [
    ["--json -C x go --json -", null, { json: true, directory: "x" }, ["go", "--json", "-"]],
    ["--from=forge list --all", "list", { from: "forge", all: true }, []],
    ["run --trust list --all", "run", { trust: true }, ["list", "--all"]],
    ["-Cx tool call t a=1 --json", "tool", { directory: "x", json: true }, ["call", "t", "a=1"]],
    ["run -- --odd", "run", {}, ["--odd"]],
    ["/list", null, {}, ["/list"]],
  ]
) it(`reads ${line}`, () => assert.deepEqual(parseCall(line.split(" ")), { verb, options, operands }));

for (
  const [line, message] of [
    ["--jsno go", /unknown option --jsno; did you mean --json/],
    ["--model --json go", /--model needs a value/],
    ["--json=yes go", /takes no value/],
    ["--all go", /--all goes with `slash list`/],
  ]
) it(`refuses ${line}`, () => assert.throws(() => parseCall(line.split(" ")), { status: 2, message }));
