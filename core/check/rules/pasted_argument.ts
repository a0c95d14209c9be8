import type { Block, ShellPlaceholder } from "../../template/template.ts";
import type { Rule } from "../rule.ts";
import { argumentsIn } from "../shared/template_queries.ts";

export const pastedArgument: Rule = {
  id: "pasted-argument",
  severity: "warning",
  doc: {
    summary: "an argument that the host pastes into shell source, outside double quotes",
    why: "slash passes an argument to a block as data, but this host writes it into the block's source. There " +
      "an apostrophe or a ; in it breaks the block, or runs as a command. Double quotes keep ordinary text " +
      'whole, though a " or a $( is still code there, so such a command is only for arguments that you trust. ' +
      "A ref, a path or a number for git or gh is passed over, since those seldom hold such characters.",
    faulty: { ".claude/commands/find.md": "Explain !`grep -rn $ARGUMENTS src`" },
    fixed: { ".claude/commands/find.md": 'Explain !`grep -rn "$ARGUMENTS" src`' },
  },
  checkBlock({ host: { title, native }, template, block }) {
    if (native.shellArguments !== "pasted") return [];
    const exposed = argumentsIn(block).find((argument) => !isQuoted(argument) && !isGitOperand(argument, block));
    if (!exposed) return [];
    const { raw } = exposed.placeholder;
    const isBare = exposed.quoting === "word" || exposed.quoting === "words";
    return [{
      at: template.locate(exposed.placeholder),
      message: `${title} pastes ${raw} into the shell's source, where an apostrophe in it breaks the block`,
      fix: isBare
        ? `write "${raw}"; if it must split into words, put "# slash: ignore pasted-argument" in the header`
        : `put ${raw} in double quotes, and not in single ones`,
    }];
  },
};

/** Arithmetic is left to `evaluated-argument`, since no quotes help there. */
function isQuoted({ quoting }: ShellPlaceholder): boolean {
  return quoting === "double" || quoting === "document" || quoting === "arithmetic";
}

const COMMAND_SEPARATOR = /[;&|(\n]/;
const GIT = /^\s*(?:(?:if|then|else|do|!)\s+)*(?:git|gh)\s/;
/** The subcommands and options after which git and gh take free text. */
const TAKES_TEXT = /\s(?:grep|search)\s|\s(?:-a?m|-[SG]|--(?:message|grep|author|title|body|search))[\s=]*'?$/;
/** How many characters before an argument are searched for the start of its command. */
const LOOK_BEHIND = 200;

function isGitOperand({ placeholder }: ShellPlaceholder, { command }: Block): boolean {
  const offset = placeholder.at - command.at;
  const before = command.raw.slice(Math.max(0, offset - LOOK_BEHIND), offset).split(COMMAND_SEPARATOR).at(-1)!;
  return GIT.test(before) && !TAKES_TEXT.test(before);
}
