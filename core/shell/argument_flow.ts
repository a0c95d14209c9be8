// Follows the caller's arguments through a block's variables, to the places where they are run.
import type { Span } from "../base/located_text.ts";
import type { QuotedPlaceholder, ShellArgumentUse } from "./block.ts";
import { codeOf, evaluatedWordsOf, invocationOf, sourceWordsOf, startsIn } from "./code_of.ts";
import type { Script, ShellCommand } from "./parse_script.ts";

/** The programs that print the text that they are given, whole or in part. */
const PASSES_TEXT_ON = /^(?:echo|printf|tr|sed|cut|awk|head|tail|xargs|basename|dirname)$/;
const BASH_EVALUATES = "bash evaluates the argument here, and so runs a command that is hidden in it";

/** An argument, or a variable that holds one, in a place where it is run. */
interface EvaluatedArgument {
  readonly span: Span;
  readonly message: string;
}

function takesAsCode(program: string): string {
  return `${program} takes the argument as code`;
}

/** Whether a use is the value of one of the caller's arguments, and neither a count nor a function's own argument. */
function isCallersValue(use: Span, { functions }: Script): boolean {
  if (use.raw.includes("#")) return false;
  return use.raw.includes("ARGUMENTS") || !functions.some((body) => startsIn(body, use));
}

/** Whether an argument gets through the command substitutions in `outer`, as it does not in `$(wc -l <"$1")`. */
function reaches(outer: Span, { commands }: Script): boolean {
  const inner = commands.filter((command) => startsIn(outer, command));
  return inner.every((command) => PASSES_TEXT_ON.test(invocationOf(command).program));
}

/** The expansions of the variables that an argument has been copied into. */
function copiesOf(direct: readonly Span[], script: Script): Span[] {
  const copies: Span[] = [];
  const holders = new Set<string>();
  for (const assignment of script.assignments) {
    const { name } = assignment;
    const isInValue = (use: Span) => startsIn(assignment, use);
    if (holders.has(name) || !(direct.some(isInValue) || copies.some(isInValue))) continue;
    if (!reaches(assignment, script)) continue;
    holders.add(name);
    copies.push(...script.expansions.filter((expansion) => expansion.name === name && expansion.at > assignment.at));
  }
  return copies;
}

function firstIn(places: readonly Span[], uses: readonly Span[]): Span | undefined {
  return uses.find((use) => places.some((place) => startsIn(place, use)));
}

function findInCommand(
  command: ShellCommand,
  uses: readonly Span[],
  copies: readonly Span[],
): EvaluatedArgument | null {
  const invocation = invocationOf(command);
  const { program, programWord } = invocation;
  // In `scripts/$1.sh` or `$1/gradlew`, the author has chosen a part of the path.
  const asProgram = programWord.value.includes("/") ? undefined : firstIn([programWord], uses);
  if (asProgram) return { span: asProgram, message: "the argument is run as a command" };

  const asCode = firstIn(codeOf(command, invocation), uses) ?? firstIn(sourceWordsOf(command), copies);
  if (asCode) return { span: asCode, message: takesAsCode(program) };

  const asName = firstIn(evaluatedWordsOf(invocation), uses);
  return asName ? { span: asName, message: BASH_EVALUATES } : null;
}

/** The first place where a block runs one of the caller's arguments. `script` is null for a block that is too large. */
export function findEvaluatedArgument(
  placeholders: readonly QuotedPlaceholder[],
  shellUses: readonly ShellArgumentUse[],
  script: Script | null,
): EvaluatedArgument | null {
  const filled = placeholders.map(({ placeholder, evaluator, quoting }) => ({
    ...placeholder,
    evaluator,
    arithmetic: quoting === "arithmetic",
  }));
  // The scanner's findings come first, since it knows which `$1` in a quoted program is that program's own.
  const scanned = [...filled, ...shellUses].find(({ evaluator, arithmetic }) => evaluator || arithmetic);
  if (scanned) return { span: scanned, message: scanned.evaluator ? takesAsCode(scanned.evaluator) : BASH_EVALUATES };
  if (!script) return null;

  const direct = [...filled, ...shellUses.filter((use) => isCallersValue(use, script))];
  const copies = copiesOf(direct, script);
  const uses = [...direct, ...copies];
  for (const command of script.commands) {
    const found = findInCommand(command, uses, copies);
    if (found) return found;
  }
  const evaluated = firstIn(script.evaluated.filter((span) => reaches(span, script)), uses);
  return evaluated ? { span: evaluated, message: BASH_EVALUATES } : null;
}
