// How Claude Code decides whether `allowed-tools` lets a shell block run. Where that is not known for sure, a command
// counts as allowed, so that no false warning is given.
import type { Fields } from "../../formats/fields.ts";
import { indexOfProgram } from "../../shell/simple_command.ts";
import { textsIn } from "../shared/records.ts";

/** `Bash`, or `Bash(pattern)`. A pattern may hold brackets of its own. */
const BASH_ENTRY = /(?<![\w(-])Bash(?:\(((?:[^()]|\([^()]{0,500}\)){0,2000})\)|(?![\w(]))/g;
/** Each command is matched against each entry, so a longer list is not judged. */
const MOST_ENTRIES = 500;

/** The programs that Claude Code runs unasked, in all their forms or in some. */
const READ_ONLY = new Set(
  `: [ arch base64 basename cal cat cd cmp column comm cut date df diff dirname du echo egrep expand expr false fd fgrep
  file find fmt fold free getconf grep groups head hexdump hostname id jq locale ls lsof man md5sum netstat nl nproc
  numfmt od paste pgrep pr printf ps pwd readlink realpath rev rg sed seq sha1sum sha256sum sleep sort ss stat strings
  tac tail test tput tr tree true tsort type uname unexpand uniq uptime wc which whoami xargs`.split(/\s+/),
);
const READ_ONLY_FORMS = [
  /^git (?:blame|cat-file|describe|diff|for-each-ref|grep|log|ls-files|ls-remote|ls-tree|merge-base|reflog)(?: |$)/,
  /^git (?:rev-list|rev-parse|shortlog|show|show-ref|status|stash (?:list|show)|worktree list|config --(?:get|list))\b/,
  /^git (?:branch|tag|remote)(?:$| -(?![dDmMcCf]\b|-delete))|^git remote (?:show|get-url)\b/,
  /^docker (?:ps|images|logs|inspect)\b|^command -v |^\S+ (?:--version|-v|--help)$/,
];
/** Claude Code looks past these wrappers, and no others, at the command that they start. */
const WRAPPERS = ["timeout", "time", "nice", "nohup", "stdbuf"];
/** The options of git that come before its subcommand. */
const GIT_OPTIONS = /^git (?:(?:-C \S+|--no-pager) )+/;

/** Matches a pattern in which `*` stands for any text. Unlike a regular expression, this never backtracks. */
function matchesWildcards(pattern: string, command: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return command === first;
  if (!command.startsWith(first)) return false;
  let from = first.length;
  for (const part of middle) {
    const at = command.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return command.slice(from).endsWith(last);
}

/** `git add:*` and `git add *` are the same. Both cover a bare `git add`, and neither covers `git add-all`. */
function covers(pattern: string, command: string): boolean {
  if (!/[: ]\*$/.test(pattern)) return matchesWildcards(pattern, command);
  const prefix = pattern.slice(0, -2);
  return matchesWildcards(prefix, command) || matchesWildcards(`${prefix} *`, command);
}

function isReadOnly(command: string): boolean {
  const plain = command.replace(GIT_OPTIONS, "git ");
  return READ_ONLY.has(plain.split(" ", 1)[0]!) || READ_ONLY_FORMS.some((form) => form.test(plain));
}

function withoutQuotes(text: string): string {
  return text.replace(/["']/g, "").trim();
}

/** What to add to `allowed-tools` so that a simple command may run. */
export function entryFor([program = "", first = ""]: readonly string[]): string {
  const isSubcommand = /^[a-z][a-z-]*$/.test(first);
  return `Bash(${isSubcommand ? `${program} ${first}` : program}:*)`;
}

/** The patterns of the commands that a file's `allowed-tools` permits. Null if its blocks are not to be judged. */
export function allowedPatterns({ values }: Fields): string[] | null {
  const written = textsIn(values["allowed-tools"]);
  const patterns = Array.from(written.join(",").matchAll(BASH_ENTRY), ([, pattern]) => withoutQuotes(pattern || "*"));
  return !written.length || written.includes("*") || patterns.length > MOST_ENTRIES ? null : patterns;
}

/** Whether a simple command, given as its words, may run. */
export function allows(patterns: readonly string[], words: readonly string[]): boolean {
  const whole = withoutQuotes(words.join(" "));
  const inner = withoutQuotes(words.slice(indexOfProgram(words, WRAPPERS)).join(" "));
  return isReadOnly(inner) || patterns.some((pattern) => covers(pattern, whole) || covers(pattern, inner));
}

/** Whether a whole block is allowed as written, whatever commands the block has. */
export function allowsWhole(patterns: readonly string[], script: string): boolean {
  return patterns.includes(withoutQuotes(script));
}
