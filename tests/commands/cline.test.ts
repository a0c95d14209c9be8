import assert from "node:assert/strict";
import { it } from "node:test";
import { listing, skill } from "../support/installed.ts";
import { project } from "../support/project.ts";

it("a workflow answers to its name as Cline respells it, whatever its ending", async () => {
  const { names, expand, find } = await listing({
    ".clinerules/workflows/My Flow.markdown": "By path",
    ".clinerules/workflows/file.txt": "---\nname: Ship It!\n---\nBy key",
    ".clinerules/workflows/off.md": "---\nenabled: false\n---\nGo",
    ".clinerules/workflows/sub/deep.md": "Go",
  });
  assert.deepEqual([names, await find("file"), await find("off")], [["my-flow", "ship-it"], undefined, undefined]);
  assert.deepEqual([await expand("my-flow"), await expand("ship-it", "now")], ["By path", "By key\n\nnow"]);
});

it("the user's workflows beat .clinerules, and a skill beats a workflow", async () => {
  const { find } = await listing({
    ".clinerules/workflows/a.md": "Go",
    "/home/Documents/Cline/Workflows/a.md": "Go",
    ".cline/workflows/b.md": "Go",
    ".clinerules/skills/b/SKILL.md": skill("b"),
  });
  assert.equal((await find("a")).source, "~/Documents/Cline/Workflows/a.md");
  assert.equal((await find("b")).source, ".clinerules/skills/b/SKILL.md");
});

it("only a path that starts with a folder is a reference", async () => {
  const { expand } = await listing({ ".cline/workflows/go.md": "@a.txt \\@a.txt \\@./a.txt @./a.txt", "a.txt": "A" });
  assert.match(await expand("go"), /^@a.txt \\@a.txt @.\/a.txt <file path=".*a.txt">\nA\n<\/file>$/);
});

it("a workflow goes to .clinerules unless that is a file, and a skill to .cline", () => {
  const here = project({
    ".claude/commands/go.md": "Follow @a.txt",
    "a.txt": "A",
    ".gemini/skills/tidy/SKILL.md": skill("tidy"),
  });
  here.slash("convert", "--into", "cline").prints(/^write/);
  assert.match(here.read(".clinerules/workflows/go.md"), /^Follow @\.\/a.txt$/m);
  assert.ok(here.exists(".cline/skills/tidy/SKILL.md"));
  const withRules = project({ ".clinerules": "Be brief." });
  withRules.slash("new", "--host", "cline", "--no-stdin", "Fresh");
  assert.ok(withRules.exists(".cline/workflows/Fresh.md"));
  withRules.slash("fresh").prints(/^Explain/);
});

it("Cline's name is refused as a target, before any block runs", () => {
  const here = project({ "/go": "!`touch ran`" });
  for (const words of [["--to", "cline", "go"], ["-i", "--to", "cline", "go"], ["chat", "--to", "cline"]]) {
    const { status, stderr } = here.slash(...words);
    assert.deepEqual([status, /Cline is no target/.test(stderr), here.exists("ran")], [2, true, false], stderr);
  }
});
