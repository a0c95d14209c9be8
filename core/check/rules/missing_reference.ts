import { tryReference } from "../../expand/references/plan_reference.ts";
import type { Violation } from "../../model/finding.ts";
import { blocksOf, isFixed, type Reference, referencesOf, type Template } from "../../template/template.ts";
import type { Rule } from "../rule.ts";

export const missingReference: Rule = {
  id: "missing-reference",
  severity: "warning",
  doc: {
    summary: "a reference that reads nothing",
    why: "The model gets the path as text, and not the contents that the prompt relies on. A reference is " +
      "passed over if an argument completes it, a shell block may write its file, or it is given as an " +
      "example or as a file that may not exist. A plugin runs in other projects, and so does a command that lies " +
      "in no host's folder, so only their references to their own files are checked.",
    faulty: { ".claude/commands/style.md": "Follow @docs/style.md." },
    fixed: { ".claude/commands/style.md": "Follow @docs/style.md.", "docs/style.md": "Write plainly." },
  },
  *checkCommand({ entry, command: { template }, workspace }) {
    const violations: Violation[] = [];
    const scripts = scriptsThatWrite(template);
    const seen = new Set<string>();
    const runsElsewhere = entry.origin.kind === "plugin" || entry.isLoose;
    for (const reference of referencesOf(template).filter(isFixed)) {
      if (seen.has(reference.raw) || mayBeWritten(reference, scripts) || isExample(reference, template)) continue;
      if (isOptional(reference, template) || (runsElsewhere && !startsAtOwnFolder(reference))) continue;
      seen.add(reference.raw);
      const { warnings: [message] } = yield* tryReference(reference, template, entry.trustScope, workspace);
      if (!message) continue;
      violations.push({
        at: template.locate(reference),
        message,
        fix: "correct the path, or put it in backticks if it is no reference",
      });
    }
    return violations;
  },
};

/** A redirection, `tee` or an `-o` option. */
const WRITES_A_FILE = />|\btee\b| -o /;
/** Every reference is looked for in every script, so without a limit the time would be quadratic. */
const MOST_SCRIPTS = 100;
/** What stands round the path in `@path`, `@[path]`, `@{path}` and `@"path"`. */
const DELIMITERS = /^@[[{"]?|[\]}"]$/g;
const ENDS_IN_EXAMPLE = /\b(?:example|e\.g\.)[:,]? *$/i;
/** How many characters before a reference are searched for "example". */
const LOOK_BEHIND = 12;
const IF_IT_EXISTS = /\b(?:if|when) (?:(?:it|they|one|this file)(?: is| are|'s)? )?(?:exists?|present|available)\b/i;
/** How many characters on each side of a reference are searched for such a condition. */
const CONDITION_REACH = 100;

function scriptsThatWrite({ nodes }: Template): string[] {
  const scripts = blocksOf(nodes).map(({ raw }) => raw);
  return scripts.filter((script) => WRITES_A_FILE.test(script)).slice(0, MOST_SCRIPTS);
}

/** Whether the path starts at a variable for the folder of the command's plugin or skill. */
function startsAtOwnFolder({ path: [start] }: Reference): boolean {
  return start?.kind === "placeholder" && start.slot.kind === "value" && start.slot.meaning !== "root";
}

/** Whether the reference's own line allows for a missing file. */
function isOptional({ at, raw }: Reference, { text }: Template): boolean {
  const end = at + raw.length;
  const before = text.slice(Math.max(0, at - CONDITION_REACH), at).split("\n").at(-1)!;
  const after = text.slice(end, end + CONDITION_REACH).split("\n")[0]!;
  return IF_IT_EXISTS.test(before) || IF_IT_EXISTS.test(after);
}

function mayBeWritten({ raw }: Reference, scripts: readonly string[]): boolean {
  const path = raw.replace(DELIMITERS, "");
  return scripts.some((script) => script.includes(path));
}

function isExample({ at }: Reference, { text }: Template): boolean {
  return ENDS_IN_EXAMPLE.test(text.slice(Math.max(0, at - LOOK_BEHIND), at));
}
