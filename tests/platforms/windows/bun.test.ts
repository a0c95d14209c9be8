import assert from "node:assert/strict";
import { it } from "node:test";
import { windowsProject } from "../wine.ts";

/** Runs the body of a tool of the user's own, in a project that is not trusted. */
function toolIn(files, body) {
  const tool = `export default { description: "Tries", args: {}, async execute() { ${body} } };`;
  const here = windowsProject({ ...files, "~/.config/opencode/tools/try.ts": tool }, { trusted: false });
  return { here, result: here.slash("tool", "call", "try") };
}

it("Bun.which finds a program with or without its extension, and by a path", () => {
  const { here, result } = toolIn(
    { "bin/a.cmd": "", "sub/b.bat": "", "c.cmd": "" },
    String.raw`return JSON.stringify(["a", "a.cmd", "sub\\b", "c"].map((name) => Bun.which(name)));`,
  );
  assert.deepEqual(result.json(), [...["bin/a.cmd", "bin/a.cmd", "sub/b.bat"].map(here.onWindows), null]);
});

it("Bun.spawn starts a batch file on PATH, and none in the current folder", () => {
  const files = { "bin/a.cmd": "@echo path\r\n", "a.cmd": "@echo project\r\n", "b.cmd": "@echo project\r\n" };
  toolIn(files, 'return (await Bun.spawn(["a"]).stdout.text()).trim();').result.prints("path");
  toolIn(files, 'return await Bun.spawn(["b"]).stdout.text();').result.fails(1, /b is not installed/);
});

it("Node's child_process takes no program from the current folder", () => {
  const body = 'return (await import("node:child_process")).execFileSync("node", ["-p", "1 + 1"]).toString();';
  toolIn({ "node.exe": "no program" }, body).result.prints(/^2/);
});
