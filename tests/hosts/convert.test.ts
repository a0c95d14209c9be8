import assert from "node:assert/strict";
import { typeInto } from "./type_into.ts";
import { itOn, OPENCODES } from "./with_agent.ts";

/** Each row is a line, and what it must give both in slash, from the original, and in the host, from the copy. */
const meansTheSame = (rows) => async (here) => {
  here.slash("convert", "--into", here.name).prints(/^write/);
  for (const [line, prompt] of rows) {
    here.slash(line).prints(prompt);
    // Gemini CLI adds a status even to a block that succeeds.
    assert.equal((await typeInto(here, line)).prompt.replace(/\[Shell command .* signal 0\]/, "").trim(), prompt);
  }
};

itOn(
  ["claude"],
  "a copy of an OpenCode command means the same",
  {
    "/move": "---\ndescription: 'Move: a file'\nargument-hint: '[from] [to]'\n---\nFrom $1 to $2",
    "/keep": "Keep \\$1 and \\$ARGUMENTS, at $5 a month, for $1",
    "/greet": "Says !`printf 'hi %s' $1`.",
  },
  meansTheSame([
    ['/move "a b" c', "From a b to c"],
    ["/keep Ada", "Keep $1 and $ARGUMENTS, at $5 a month, for Ada"],
    ["/greet Ada", "Says hi Ada."],
  ]),
);

itOn(OPENCODES, "a copy of a Claude Code or Gemini CLI command means the same", {
  ".claude/commands/move.md": "---\ndescription: Move: a file\nargument-hint: [from] [to]\n---\nFrom $0 to $1",
  ".claude/commands/named.md": "---\narguments: [from, to]\n---\n$to from $from",
  ".gemini/commands/greet.toml": `prompt = "Says !{printf '<%s>' {{args}}}."`,
}, meansTheSame([['/move "a b" c', "From a b to c"], ["/named a b", "b from a"], ["/greet a b", "Says <a b>."]]));

itOn(["gemini"], "a copy of an OpenCode command means the same", {
  "/keep": 'Keep \\$1, "quotes" and C:\\dir\nfor $ARGUMENTS',
  "/greet": "Says !`printf '<%s>' \"$ARGUMENTS\"`",
}, meansTheSame([["/keep a b", 'Keep $1, "quotes" and C:\\dir\nfor a b'], ["/greet a b", "Says <a b>"]]));
