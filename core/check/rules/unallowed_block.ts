import { oneLine } from "../../base/text.ts";
import { nativeBehaviourOf } from "../../model/entry.ts";
import type { Violation } from "../../model/finding.ts";
import { blocksOf } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { findBlank } from "../../shell/blanks.ts";
import { scriptOf } from "../../shell/script_of.ts";

const LONGEST_QUOTE = 60;

export const unallowedBlock: Rule = {
  id: "unallowed-block",
  severity: "warning",
  doc: {
    summary: "a command in a block that the file's `allowed-tools` does not cover",
    why: "The host runs a block only if each command in it is allowed or only reads. Otherwise the call fails, " +
      "except for users whose own settings allow that command. A file without `allowed-tools` is passed over.",
    faulty: { ".claude/commands/test.md": "---\nallowed-tools: Bash(git add:*)\n---\nResults: !`npm test`" },
    fixed: { ".claude/commands/test.md": "---\nallowed-tools: Bash(npm test:*)\n---\nResults: !`npm test`" },
  },
  *checkCommand({ entry, command: { template } }) {
    const { fields } = entry.definition;
    const { blockPermissions } = nativeBehaviourOf(entry);
    const blocks = blocksOf(template.nodes).filter(({ command }) => !findBlank(command.raw));
    if (!fields || !blockPermissions || !blocks.length) return [];
    const permissions = (yield* blockPermissions())(fields);
    if (!permissions) return [];

    const violations: Violation[] = [];
    for (const block of blocks) {
      const script = yield* scriptOf(block);
      if (!script || script.error) continue;
      const refused = script.commands.find(({ words }) => !permissions.allows(words.map(({ value }) => value)));
      if (!refused || permissions.allowsWhole(block.command.raw)) continue;
      const entryToAdd = permissions.entryFor(refused.words.map(({ value }) => value));
      violations.push({
        at: template.locate(refused),
        message: `"${permissions.key}" does not cover "${oneLine(refused.raw, LONGEST_QUOTE)}", so ` +
          `${entry.host.title} runs it only if the user's own settings allow it`,
        fix: `add ${oneLine(entryToAdd, LONGEST_QUOTE)} to "${permissions.key}"`,
      });
    }
    return violations;
  },
};
