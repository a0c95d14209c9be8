import assert from "node:assert/strict";
import { script } from "../support/project.ts";
import { itOn } from "./with_agent.ts";

const FILES = {
  ".claude/commands/where.md": "Run in ${CLAUDE_PROJECT_DIR}: !`cat where.txt`",
  ".claude/skills/tidy/SKILL.md": "---\ndescription: Tidies\n---\nTidy up.",
  "lib/.claude/commands/deep.md": "Deep",
  "where.txt": "MAIN",
  "../bin/within": script('cd "$1" && shift && exec "$@"'),
};

const ADD_WORKTREES = `set -e
  git -c user.name=A -c user.email=a@example.com commit --allow-empty -m Start
  git clone --bare . ../bare.git
  git -C ../bare.git worktree add ../from-bare
  for tree in ../side ../own .claude/worktrees/inner; do git worktree add $tree; done`;

const IN_WORKTREES = {
  "../side/where.txt": "SIDE",
  "../side/lib/.claude/commands/near.md": "Near",
  "../own/.claude/commands/mine.md": "Mine",
  "../bare.git/.claude/commands/bare.md": "Bare",
};
const OURS = ["bare", "deep", "mine", "near", "tidy", "where"];

itOn(["claude"], "a linked worktree has the same commands in slash", FILES, async (here) => {
  here.shell(ADD_WORKTREES).prints(/^/);
  here.write(IN_WORKTREES);
  for (
    const [folder, expected] of [
      ["../side", ["tidy", "where"]],
      ["../side/lib", ["near", "tidy", "where"]],
      ["../own", ["mine", "tidy"]],
      [".claude/worktrees/inner", ["tidy", "where"]],
      ["../from-bare", ["bare"]],
    ]
  ) {
    const call = ["claude", "-p", "Hello", "--output-format", "stream-json", "--verbose"];
    const { stdout } = await here.sentBy("within", folder, ...call);
    const start = stdout.trim().split("\n").map((line) => JSON.parse(line)).find(({ subtype }) => subtype === "init");
    const inClaude = OURS.filter((name) => start.slash_commands.includes(name));
    const inSlash = here.slash("-C", folder, "list", "--json").json().map(({ name }) => name);
    assert.deepEqual({ folder, inClaude, inSlash }, { folder, inClaude: expected, inSlash: expected });
  }
});

itOn(["claude"], "the main checkout's command runs in the worktree", FILES, async (here) => {
  here.shell(ADD_WORKTREES).prints(/^/);
  here.write(IN_WORKTREES);
  const expected = `Run in ${here.at("../side")}: SIDE`;
  here.slash("-C", "../side", "where").prints(expected);
  const { prompt } = await here.sentBy("within", "../side", "claude", "-p", "/where");
  assert.ok(prompt.includes(expected), prompt);
});
