// These tests make the calls that the completion scripts make. `terminal.test.ts` runs the scripts in real shells.
import assert from "node:assert/strict";
import { it } from "node:test";
import { project } from "../support/project.ts";
import { WITH_ANY_NAME } from "../support/system.ts";

function withCommands(names) {
  const files = names.map((name) => [`.opencode/commands/${name}.md`, "Go"]);
  return project(Object.fromEntries(files));
}

it("a name with a control character, a tab or a line end is offered to no shell", WITH_ANY_NAME, () => {
  const here = withCommands(["zz-plain", "zz\x1b[2J", "zz\tcolumn", "zz\nline"]);
  here.slash("completions", "bash", "--", "slash zz", "zz", "9").prints("zz-plain ");
  for (const shell of ["zsh", "fish"]) {
    here.slash("completions", shell, "--", "zz").prints(/^zz-plain\t.*\n$/);
  }
});

it("bash reads a completed name back as one word, whatever it holds", WITH_ANY_NAME, () => {
  const names = ["zz $(echo a)", "zz`echo b`", "zz;echo c", "zz'd", 'zz"e', "zz*", "zz{f,g}", "zz>h", "zz&i", "zz|j"];
  const here = withCommands(names);
  const lines = here.slash("completions", "bash", "--", "slash zz", "zz", "9").stdout.split("\n");
  const words = here.shell(`printf '%s\\n' ${lines.join(" ")}`).stdout.trimEnd().split("\n");
  assert.deepEqual(words.sort(), names.sort());
});

for (
  const [mark, unsafe] of [
    ['"', ["zz$(echo a)", "zz`echo b`", 'zz"c', "zz!d"]],
    ["'", ["zz'a"]],
  ]
) {
  it(
    `after an open ${mark} bash is offered no name that would be more than text there`,
    unsafe.join().includes('"') ? WITH_ANY_NAME : {},
    () => {
      const here = withCommands(["zz plain", ...unsafe]);
      here.slash("completions", "bash", "--", `slash ${mark}zz`, "zz", "9").prints("zz plain");
    },
  );
}

it("a plugin's command completes without its prefix, where that name runs", () => {
  const here = project({
    ".claude/skills/kit/.claude-plugin/plugin.json": { name: "kit" },
    ".claude/skills/kit/commands/zz-named.md": "---\nname: zz-named\n---\nGo",
    ".claude/skills/kit/commands/zz-unnamed.md": "Go",
    ".claude/skills/kit/commands/kit-bag.md": "---\nname: kit-bag\n---\nGo",
  });
  here.slash("completions", "bash", "--", "slash zz", "zz", "9").prints("zz-named ");
  assert.doesNotMatch(here.slash("completions", "fish", "--", "kit").stdout, /^kit-bag/m);
});
