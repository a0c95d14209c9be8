// The launcher, through each of the three scripts that npm writes on Windows.
import assert from "node:assert/strict";
import { it } from "node:test";
import { mod, outputs } from "../../support/code.ts";
import { windowsProject } from "../wine.ts";

const VARIABLES = "Object.entries(process.env).filter(([name]) => /^(NODE_|MSYS2_|SLASH_(?!TRUST))/.test(name))";
const FILES = {
  ".claude/commands/words.md": "---\nargument-hint: [a] [b] [c] [d]\n---\n<$0><$1><$2><$3>",
  "/review": "Review $ARGUMENTS",
  "planted.cjs": 'require("fs").writeFileSync("ran", "");',
  "~/.letta/mods/a.js": mod(outputs("variables", `${VARIABLES}.map((pair) => pair.join("=")).sort().join(" ")`)),
};
const SHELLS = {
  cmd: (here, line, options) => here.cmd(line, options),
  PowerShell: (here, line, options) => here.powershell(line, options),
  "Git Bash": (here, line, options) => here.bash(`exec ${line}`, options),
};
const lines = (result) => result.stdout.replaceAll("\r\n", "\n").trimEnd();

for (const [name, call] of Object.entries(SHELLS)) {
  it(`in ${name}, slash prints the prompt, leaves a leading / alone, and passes on its status`, () => {
    const here = windowsProject(FILES);
    assert.equal(lines(call(here, "slash /review /api/users")), "Review /api/users");
    assert.equal(call(here, "slash no-such-command").status, 2);
  });

  it(`in ${name}, NODE_OPTIONS does not reach the Node that starts slash, and users' code gets it back`, () => {
    const here = windowsProject(FILES, { env: { NODE_OPTIONS: "--require ./planted.cjs" } });
    assert.equal(lines(call(here, "slash variables")), "NODE_OPTIONS=--require ./planted.cjs");
    assert.ok(!here.exists("ran"));
  });
}

it("in cmd, a project's own node.cmd is not run", () => {
  const here = windowsProject({ ...FILES, "node.cmd": "@echo planted> ran\r\n" });
  here.cmd('slash review "a & b"').prints("Review a & b");
  assert.ok(!here.exists("ran"));
});

it("in cmd and Git Bash, piped input reaches the prompt", () => {
  const here = windowsProject(FILES);
  here.cmd("slash review -", { input: "día" }).prints("Review día");
  here.bash("exec slash review -", { input: "día" }).prints("Review día");
});

it("in PowerShell, each argument arrives as it was typed", () => {
  const here = windowsProject(FILES);
  // This is how Windows PowerShell 5 passes arguments to a program.
  const result = here.powershell(`$PSNativeCommandArgumentPassing = 'Legacy'
    slash words 'say "hi" & go' '' "two\`nlines" '%OS%\\'
    slash words a,b 1.10 007 -x
    slash review`);
  assert.equal(lines(result), '<say "hi" & go><><two\nlines><%OS%\\>\n<a,b><1.10><007><-x>\nReview');
});

it("in PowerShell, a list gives several arguments, commas stay, and a lost @word is refused", () => {
  const result = windowsProject(FILES).powershell(`function s { slash @args }
    $files = 'a.ts', 'b c.ts'
    slash words $files (Write-Output x y)
    s review one, two a,b
    slash review @src`);
  assert.equal(lines(result), "<a.ts><b c.ts><x><y>\nReview one, two a,b");
  assert.match(result.stderr, /write '@src'/);
  assert.equal(result.status, 2);
});

it("in PowerShell, pipes carry every letter, and the session's variables stay as they were", () => {
  const here = windowsProject(FILES, { env: { NODE_OPTIONS: "--no-warnings" } });
  const result = here.powershell(`$OutputEncoding = [Text.Encoding]::ASCII
    $prompt = '日本' | slash review día
    [IO.File]::WriteAllText("$PWD/prompt.txt", $prompt -join '|')
    "$env:NODE_OPTIONS [$env:SLASH_ARGUMENTS$env:SLASH_SAVED_NODE_OPTIONS]"`);
  assert.equal(here.read("prompt.txt"), "Review día||日本");
  assert.equal(lines(result), "--no-warnings []");
});
