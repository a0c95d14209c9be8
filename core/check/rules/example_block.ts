import { findBlank } from "../../shell/blanks.ts";
import type { Rule } from "../rule.ts";

export const exampleBlock: Rule = {
  id: "example-block",
  severity: "warning",
  doc: {
    summary: "a block that would run with a blank such as `<commit>` or `{file}` in it",
    why: "The author meant it as an example, but it runs as it stands on every call, and the shell takes < and " +
      "> for redirections.",
    faulty: { ".claude/commands/inspect.md": "Look at each with !`git show <commit>`." },
    fixed: { ".claude/commands/inspect.md": "Look at each with `git show <commit>`." },
  },
  checkBlock({ template, block: { command } }) {
    const blank = findBlank(command.raw);
    if (!blank) return [];
    return [{
      at: template.locate({ at: command.at + blank.index, raw: blank[0] }),
      message: `this block looks like an example, but it runs, with "${blank[0]}" as it stands`,
      fix: "drop the ! to make it text",
    }];
  },
};
