import assert from "node:assert/strict";
import { it } from "node:test";
import { windowsProject } from "../wine.ts";

const fileUrl = (path) => `file:///${path.replaceAll("\\", "/")}`;

it("check runs a host's rules on its manifest", () => {
  const here = windowsProject({ ".claude-plugin/plugin.json": { name: "kit", author: "Acme" }, "commands/a.md": "A." });
  assert.match(here.slash("check", ".").stdout, /invalid-manifest/);
});

it("SARIF names a file of the user's by a URL", () => {
  const here = windowsProject({ "~/.claude/commands/a.md": "" });
  const { stdout, stderr } = here.slash("check", "--format", "sarif");
  assert.ok(stdout.includes(`"${fileUrl(here.onWindows("~/.claude/commands/a.md"))}"`), stdout + stderr);
});

it("OpenCode's settings may name a plugin by a file URL", () => {
  const tools = '{ hi: { description: "Greets", args: {}, execute: async () => "Hi." } }';
  const here = windowsProject({ "code/kit.js": `export const Kit = async () => ({ tool: ${tools} });` });
  here.write({ "opencode.json": { plugin: [fileUrl(here.onWindows("code/kit.js"))] } });
  here.slash("tool", "call", "hi").prints("Hi.");
});

it("a pattern of pi's that starts in the home folder switches a prompt off", () => {
  const here = windowsProject({ "~/.pi/agent/prompts/old.md": "Old." });
  here.slash("old").prints("Old.");
  here.write({ "~/.pi/agent/settings.json": { prompts: ["!~/.pi/agent/prompts/o*.md"] } });
  here.slash("old").fails(2, /old/);
});

it("a copy of a command from a folder outside the project is refreshed", () => {
  const original = "../kit/.claude/commands/hi.md";
  const here = windowsProject({ [original]: "Hi." });
  assert.equal(here.slash("convert", "--user", "--into", "gemini", "../kit").status, 0);
  here.write({ [original]: "Hello." }).slash("convert", "--user");
  assert.match(here.read("~/.gemini/commands/hi.toml"), /Hello\./);
});

it("a lossy copy names its plugin's folder", () => {
  const here = windowsProject({
    "../kit/.claude-plugin/plugin.json": { name: "kit" },
    "../kit/commands/hi.md": "---\ndescription: In ${CLAUDE_PLUGIN_ROOT}\n---\nRead ${CLAUDE_PLUGIN_ROOT}/a.txt",
  });
  here.slash("convert", "--lossy", "--into", "gemini", "../kit");
  const folder = here.onWindows("../kit").replaceAll("\\", "/");
  here.slash("hi").prints(`Read ${folder}/a.txt`);
});

it("a path may start with ~ or with a drive in lower case", () => {
  const here = windowsProject({ "~/.claude/commands/see.md": "See $ARGUMENTS", "src/a.ts": "A" });
  const reference = `@${here.onWindows("src/a.ts").replace("C:", "c:")}`;
  here.slash("run", "~\\.claude\\commands\\see.md", reference, "~").prints('See <file path="src/a.ts">\nA\n</file> ~');
});

it("--edit needs no shell for an editor's path, and opens Notepad if none is set", () => {
  const editor = "@echo %~n0 %~nx1\r\n";
  const here = windowsProject({ "/go": "Go.", "my tools/ed.cmd": editor, "bin/notepad.cmd": editor });
  assert.match(here.slash("--edit", "go").stdout, /^notepad go\.md/);
  assert.match(
    here.call(["--edit", "go"], { env: { EDITOR: here.onWindows("my tools/ed.cmd") } }).stdout,
    /^ed go\.md/,
  );
});
