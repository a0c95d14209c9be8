// What slash says about a project's files quotes them, and the quoted text must not be able to steer a terminal.
import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "./support/project.ts";

const CLEAR = "\x1b[2J";

function assertEscaped(text) {
  assert.ok(!text.includes("\x1b"), JSON.stringify(text));
  assert.ok(text.includes("\\u001b[2J"), JSON.stringify(text));
}

for (
  const [what, files, call, stream] of [
    ["a name in the list", { [`/a${CLEAR}`]: "Go" }, ["list"], "stdout"],
    ["a template's text in show", { "/go": `${CLEAR} $1 ${CLEAR}` }, ["show", "go"], "stdout"],
    ["a block in show", { "/go": `!\`echo ${CLEAR}\`` }, ["show", "go"], "stdout"],
    ["a file's name in check", { [`/a${CLEAR}`]: "@gone.md" }, ["check"], "stdout"],
    ["the line that check quotes", { "/go": `${CLEAR} @gone.md ${CLEAR}` }, ["check"], "stdout"],
    ["a block that needs trust", { "/go": `!\`echo ${CLEAR}\`` }, ["go"], "stderr"],
    ["a warning", { "opencode.json": { plugins: [`a${CLEAR}`] } }, ["tool", "list"], "stderr"],
    ["a note", { [`../a${CLEAR}/.git/HEAD`]: "" }, ["trust", `../a${CLEAR}`], "stderr"],
  ]
) {
  it(`a control character is escaped in ${what}`, () => {
    assertEscaped(project(files, { trusted: false }).slash(...call)[stream]);
  });
}

it("a carriage return, an 8-bit control and a change of writing direction are escaped too", () => {
  const here = project();
  here.write({ "opencode.json": { plugins: ["a\rb\x7fc\x9bd\u202ee\u2066f"] } });
  here.slash("tool", "list").says(/a\\u000db\\u007fc\\u009bd\\u202ee\\u2066f/);
});

it("a file's name cannot add a property or a line to a GitHub annotation", () => {
  const here = project({ ".opencode/commands/a,line=9::%0A\n::error::b.md": "@gone.md" });
  here.slash("check", "--format", "github").prints(
    /^::warning file=\.opencode\/commands\/a%2Cline=9%3A%3A%250A %3A%3Aerror%3A%3Ab\.md,line=1,.*\n$/,
  );
});

it("a new command's name cannot hold a control character", () => {
  const here = project();
  here.slash("new", `a${CLEAR}`).fails(2, /cannot be a name/);
  here.slash("new", "a\nb").fails(2, /cannot be a name/);
});
