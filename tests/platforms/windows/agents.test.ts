import assert from "node:assert/strict";
import { it } from "node:test";
import { DENO, NODE, RUN_BUNDLE, windowsProject } from "../wine.ts";
import { writeShims } from "../wine_install.ts";

/** Prints its arguments, its input and its system prompt. */
const AGENT = `const fs = require("fs");
const args = process.argv.slice(2);
const file = args.find((word) => word.endsWith("system.md"));
console.log(JSON.stringify({ args, input: fs.readFileSync(0, "utf8"), system: file && fs.readFileSync(file, "utf8") }));`;

/** An agent behind a batch file that npm did not write. */
const installed = (name, code = AGENT) => ({
  [`bin/${name}.cmd`]: `@node "%~dp0${name}.cjs" %*\r\n`,
  [`bin/${name}.cjs`]: code,
});

const withSystem = (system) => ({
  "forge.yaml": JSON.stringify({
    commands: [{ name: "go", description: "Goes", value: "Go." }],
    agents: [{ id: "goer", system_prompt: system, subscribe: ["go"] }],
  }),
});

for (const target of ["claude", "llm"]) {
  it(`${target} gets a system prompt of several lines, or of any length`, () => {
    for (const system of ['One.\n"Two" & %PATH%', "long ".repeat(7000).trim()]) {
      const got = windowsProject({ ...installed(target), ...withSystem(system) }).slash("--to", target, "go").json();
      assert.deepEqual([got.system, got.input], [system, "Go."]);
    }
  });
}

it("an argument stays text through a batch file", () => {
  const here = windowsProject({ ...installed("claude"), "/go": "Go." });
  const words = ["a&echo>ran", 'b" & echo>ran & "', "^c|d<e", "!PATH!", "C:\\a b\\", "(é)"];
  const { args } = here.slash("--to", "claude", ...words.flatMap((word) => ["--to-arg", word]), "go").json();
  assert.deepEqual(args, ["-p", ...words]);
  assert.ok(!here.exists("ran"));
});

it("a variable's name in an argument is not filled in by a batch file", () => {
  const here = windowsProject({ ...installed("claude"), "/go": "Go." }, { env: { SECRET: "hunter2" } });
  assert.deepEqual(here.slash("--to", "claude", "--to-arg", "%SECRET%", "go").json().args, ["-p", "%SECRET%"]);
});

it("what a batch file cannot carry is refused, with the reason", () => {
  const here = windowsProject({ ...installed("claude"), "/go": "Go." });
  here.slash("--to", "claude", "--to-arg", "a\nb", "go").fails(1, /claude\.cmd: .*line break/);
  here.slash("--to", "claude", "--to-arg", "x".repeat(8200), "go").fails(1, /8,191 characters/);
});

it("a command line of the user's own reaches bash as it was typed", () => {
  const line = String.raw`printf '%s|' 'a\\b' "c\"d" '*' '{e,f}'`;
  windowsProject({ "/go": "Go." }).slash("--to", line, "go").prints(String.raw`a\\b|c"d|*|{e,f}|`);
});

it("a system prompt that is too long for a variable is refused only if the line reads that variable", () => {
  const here = windowsProject(withSystem("x".repeat(35_000)));
  here.slash("--to", 'echo "$SLASH_SYSTEM"', "go").fails(1, /limit of 32,000 characters/);
  here.slash("--to", 'read -r text <"$SLASH_SYSTEM_FILE"; echo ${#text}', "go").prints("35000");
});

/** Installs an agent with npm's own shims. */
function withNpmAgent(here, name, code) {
  here.write({ "bin/node_modules/agent/cli.cjs": `#!/usr/bin/env -S node --no-warnings\n${code}` });
  writeShims(here.at("bin/node_modules/agent/cli.cjs"), here.at(`bin/${name}`));
  return here;
}

it("an agent that npm installed gets any argument, and its options for Node", () => {
  const code = "console.log(JSON.stringify([...process.execArgv, ...process.argv.slice(2)]))";
  const word = `"One" & %PATH%\n${"x".repeat(9000)}`;
  const here = withNpmAgent(windowsProject({ "/go": "Go." }), "claude", code);
  assert.deepEqual(here.slash("--to", "claude", "--to-arg", word, "go").json(), ["--no-warnings", "-p", word]);
});

it("no program is taken from the current folder", () => {
  const planted = "@echo>ran\r\n";
  const files = { "/go": "Go.", "claude.cmd": planted, "git.cmd": planted, "node.cmd": planted };
  const here = windowsProject(files, { trusted: false });
  here.slash("--to", "claude", "go").fails(1, /claude is not installed/);
  // The variable guards any other batch file. Wine's cmd ignores it, unlike that of Windows.
  withNpmAgent(here, "claude", "console.log(process.env.NoDefaultCurrentDirectoryInExePath)");
  here.slash("--to", "claude", "go").prints("1");
  assert.ok(!here.exists("ran"));
});

it("PATHEXT chooses between two programs of one name", () => {
  const here = windowsProject({ "/go": "Go.", "bin/llm.cmd": "@echo cmd\r\n", "bin/llm.bat": "@echo bat\r\n" });
  here.call(["--to", "llm", "go"], { env: { PATHEXT: ".EXE;.BAT;.CMD" } }).prints(/^bat/);
  here.call(["--to", "llm", "go"], { env: { PATHEXT: ".EXE;.CMD;.BAT" } }).prints(/^cmd/);
});

it("-i gives the agent the console after piped input, and its arguments as they are", () => {
  const agent = `const seen = { args: process.argv.slice(2), hasKeys: require("tty").isatty(0) };
require("fs").writeFileSync("seen.json", JSON.stringify(seen));`;
  const here = windowsProject({ ...installed("pi", agent), "/go": "Go." });
  const onConsole = String.raw`const screen = require("fs").openSync("\\\\.\\CONOUT$", "r+");
const [program, ...args] = process.argv.slice(1);
require("child_process").spawnSync(program, args, { input: "Piped.", stdio: ["pipe", screen, "inherit"] });`;
  here.run(NODE, ["-e", onConsole, DENO, ...RUN_BUNDLE, "-i", "--to", "pi", "--to-arg", "/a&b", "go"]).says("");
  const { args, hasKeys } = JSON.parse(here.read("seen.json"));
  assert.deepEqual([args.at(-1), hasKeys], ["/a&b", true]);
});

it("an MCP client that uses no shell needs cmd /c for npm's shim", () => {
  const here = windowsProject({ "/go": "Go." });
  const clientInfo = { name: "test", version: "1" };
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
  assert.match(here.run("slash", ["mcp"], { input }).stderr, /ENOENT/);
  assert.equal(here.run("cmd", ["/c", "slash", "mcp"], { input }).json().result.serverInfo.name, "slash");
});
