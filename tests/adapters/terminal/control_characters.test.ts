// What slash says about a project's files quotes them, and the quoted text must not be able to steer a terminal.
import assert from "node:assert/strict";
import { it } from "node:test";
import { plugin, tool } from "../../support/code.ts";
import { project } from "../../support/project.ts";
import { inTerminal, needs } from "../../support/terminal.ts";
import { WITH_ANY_NAME } from "../../support/system.ts";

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
    ["a tool's description", { "~/.config/opencode/plugins/a.js": plugin("a", tool(`a${CLEAR}`, "() => {}")) }, [
      "tool",
      "list",
    ], "stdout"],
    ["a warning", { "opencode.json": { plugins: [`a${CLEAR}`] } }, ["tool", "list"], "stderr"],
    ["a note", { [`../a${CLEAR}/.git/HEAD`]: "" }, ["trust", `../a${CLEAR}`], "stderr"],
  ]
) {
  const isInName = Object.keys(files).some((name) => name.includes(CLEAR));
  it(`a control character is escaped in ${what}`, isInName ? WITH_ANY_NAME : {}, () => {
    assertEscaped(project(files, { trusted: false }).slash(...call)[stream]);
  });
}

it("a carriage return, an 8-bit control and a change of writing direction are escaped too", () => {
  const here = project();
  here.write({ "opencode.json": { plugins: ["a\rb\x7fc\x9bd\u202ee\u2066f"] } });
  here.slash("tool", "list").says(/a\\u000db\\u007fc\\u009bd\\u202ee\\u2066f/);
});

it("a file's name cannot add a property or a line to a GitHub annotation", WITH_ANY_NAME, () => {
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

for (
  const [what, files, line, expected] of [
    ["the table of commands", { "/go": `---\ndescription: a${CLEAR}b\n---\nGo` }, "slash list", /a\\u001b\[2Jb/],
    ["JSON", { "/go": "a\u202eb" }, "slash --json go", /"prompt": "a\\u202eb"/],
    ["an agent's answer", { "/go": "a\bc" }, "slash --to cat go", /a\\u0008c/],
    ["the question for a missing argument", { [`/a${CLEAR}b`]: "@$1" }, "slash $'a\\e[2Jb'", /\/a\\u001b\[2Jb file:/],
    [
      "a tool's result",
      { ".opencode/plugins/a.js": plugin("a", tool("say", `() => ({ content: "a${CLEAR}b" })`)) },
      "slash tool call say",
      /a\\u001b\[2Jb/,
    ],
  ]
) {
  it(
    `on a terminal a control character is escaped in ${what}`,
    needs(),
    () =>
      inTerminal(project(files), async (terminal) => {
        terminal.enter(line);
        await terminal.sees(expected);
      }),
  );
}
