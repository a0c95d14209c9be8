import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../support/project.ts";
import { inTerminal, needs } from "../support/terminal.ts";

it("show explains a command and runs nothing", () => {
  const here = project({
    "/go": "---\nagent: explore\n---\n!`touch ran` @a.txt @src/$1",
    "a.txt": "",
    ".cursor/commands/go.md": "Go",
  }, { trusted: false });
  here.slash("show", "go").prints(
    /shadows +\.cursor\/commands\/go.md\nusage +slash \/go <file>\nrequires +file\n[^]*subtask +yes \(the agent "explore" \(built in\) is a subagent\)/,
  );
  const { runs, reads, needsTrust } = here.slash("show", "go", "--json").json();
  assert.deepEqual([runs, reads, needsTrust, here.exists("ran")], [["touch ran"], ["a.txt", "@src/$1"], true, false]);
  here.slash("show", "init").prints(/slash itself/);
  here.slash("show", "og").fails(2, /did you mean go/);
});

it("show gives a prompt's size, and says that its tokens are an estimate", () => {
  const here = project({ "/go": "Café $ARGUMENTS", "/run": "Go !`ls`" });
  here.slash("show", "go", "now").prints(/^size +9 bytes, an estimated 2 tokens$/m);
  here.slash("show", "run").prints(/^size +2 bytes, an estimated 1 token, plus what a run adds$/m);
  assert.deepEqual(here.slash("show", "go", "--json").json().size, { bytes: 5, estimatedTokens: 1, isComplete: true });
});

const LONG_LINES = {
  short: "",
  "wider than the screen": " 字".repeat(60),
  "with tabs": "\t".repeat(9) + ".".repeat(20),
};

for (const [kind, rest] of Object.entries(LONG_LINES)) {
  it(`on a terminal, the facts stay in view above 300 lines that are ${kind}`, needs(), async () => {
    const body = Array.from({ length: 300 }, (_, index) => `Step ${index + 1}${rest}`).join("\n");
    const header = `---\nname: long\ndescription: ${"Does much. ".repeat(30)}\n---\n`;
    const here = project({ ".claude/skills/long/SKILL.md": `${header}@src/gone.ts\n${body}` });
    await inTerminal(here, async (terminal) => {
      terminal.enter("slash show long");
      await terminal.sees(/more lines; to see all, add `\| less` to the call\n\$$/);
      const screen = terminal.screen();
      assert.match(screen, /^\$ slash show long\n[^]*gone\.ts[^]*^\/long {2}Does[^]*^from [^]*^size [^]*^Step 1\b/m);
      const [shown, cut] = [screen.match(/^Step /gm).length, Number(/(\d+) more lines/.exec(screen)[1])];
      assert.equal(shown + cut, 300);
      assert.ok(screen.split("\n").length > 35, screen);
    });
    assert.ok(here.slash("show", "long").stdout.endsWith(`${body}\n`));
  });
}

it("on a terminal, a template that fits is shown whole", needs(), async () => {
  await inTerminal(project({ "/go": "First\nLast" }), async (terminal) => {
    terminal.enter("slash show go");
    await terminal.sees(/\n\nFirst\nLast\n\$$/);
  });
});

it("show finds a skill that a plugin writes as it loads", () => {
  const here = project({
    "/go": "Go",
    ".opencode/plugins/make.js": String.raw`
      import fs from "node:fs";
      export const Make = () => ({
        config(config) {
          fs.mkdirSync(".opencode/skills/made", { recursive: true });
          fs.writeFileSync(".opencode/skills/made/SKILL.md", "---\nname: made\ndescription: Made\n---\nGo");
          config.skills = { paths: [".opencode/skills"] };
        },
      });`,
  });
  here.slash("show", "made").prints(/^from +\.opencode\/skills\/made\/SKILL\.md/m);
});
