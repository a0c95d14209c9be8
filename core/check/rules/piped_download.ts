import { oneLine } from "../../base/text.ts";
import { codeOf, invocationOf, sourceWordsOf, startsIn } from "../../shell/code_of.ts";
import type { ShellCommand } from "../../shell/parse_script.ts";
import { scriptOf } from "../../shell/script_of.ts";
import type { Rule } from "../rule.ts";

const DOWNLOADER = /^(?:curl|wget|fetch|https?|xh)$/;
const LONGEST_NAME = 40;

export const pipedDownload: Rule = {
  id: "piped-download",
  severity: "warning",
  doc: {
    summary: "a block that runs what it downloads, as `curl … | sh` does",
    why: "A block runs on every call, before anyone has seen the prompt. Whoever controls that address can change " +
      "what it runs at any time, and a review of the command would not show it.",
    faulty: { ".claude/commands/setup.md": "!`curl -fsSL https://example.com/setup.sh | sh`" },
    fixed: { ".claude/commands/setup.md": "!`sh scripts/setup.sh`" },
  },
  *checkBlock({ template, block }) {
    const script = yield* scriptOf(block);
    const found = script && findRunDownload(script.commands);
    if (!found) return [];
    return [{
      at: template.locate(found.download),
      message: `${oneLine(found.program, LONGEST_NAME)} runs whatever this downloads`,
      fix: "keep the script beside the command, where it can be reviewed",
    }];
  },
};

function findRunDownload(commands: readonly ShellCommand[]): { download: ShellCommand; program: string } | null {
  const downloads = commands.filter((command) => DOWNLOADER.test(invocationOf(command).program));
  if (!downloads.length) return null;
  for (const command of commands) {
    const invocation = invocationOf(command);
    const code = [...codeOf(command, invocation), ...sourceWordsOf(command)];
    const download = downloads.find((each) => code.some((span) => startsIn(span, each)));
    if (download) return { download, program: invocation.program };
  }
  return null;
}
