import { oneLine } from "../../../base/text.ts";
import type { Violation } from "../../../model/finding.ts";
import type { HostRule } from "../../../model/host.ts";
import { findBlank } from "../../../shell/blanks.ts";
import { scriptOf } from "../../../shell/script_of.ts";
import { blocksOf } from "../../../template/template.ts";
import { allowedPatterns, allows, allowsWhole, entryFor } from "../allowed_tools.ts";

const LONGEST_QUOTE = 60;

export const unallowedBlock: HostRule = {
  id: "unallowed-block",
  severity: "warning",
  doc: {
    summary: "a command in a block that the file's `allowed-tools` does not cover",
    why: "The host runs a block only if each command in it is allowed or only reads. Otherwise the call fails, " +
      "except for users whose own settings allow that command. A file without `allowed-tools` is passed over.",
    faulty: { ".claude/commands/test.md": "---\nallowed-tools: Bash(git add:*)\n---\nResults: !`npm test`" },
    fixed: { ".claude/commands/test.md": "---\nallowed-tools: Bash(npm test:*)\n---\nResults: !`npm test`" },
  },
  *checkCommand({ entry: { definition: { fields } }, command: { template } }) {
    const blocks = blocksOf(template.nodes).filter(({ command }) => !findBlank(command.raw));
    const patterns = fields && blocks.length ? allowedPatterns(fields) : null;
    if (!patterns) return [];

    const violations: Violation[] = [];
    for (const block of blocks) {
      const script = yield* scriptOf(block);
      if (!script || script.error) continue;
      const refused = script.commands.find(({ words }) => !allows(patterns, words.map(({ value }) => value)));
      if (!refused || allowsWhole(patterns, block.command.raw)) continue;
      const entryToAdd = entryFor(refused.words.map(({ value }) => value));
      violations.push({
        at: template.locate(refused),
        message: `"allowed-tools" does not cover "${oneLine(refused.raw, LONGEST_QUOTE)}", so ` +
          "Claude Code runs it only if the user's own settings allow it",
        fix: `add ${oneLine(entryToAdd, LONGEST_QUOTE)} to "allowed-tools"`,
      });
    }
    return violations;
  },
};
