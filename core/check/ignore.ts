// Leaves out the findings of the rules that `--ignore` or a comment in the file names.
import { memoized } from "../base/collect.ts";
import { usageError } from "../base/failure.ts";
import { didYouMean } from "../base/nearest.ts";
import { type Asking, warn } from "../base/questions.ts";
import type { SourceText } from "../base/source.ts";
import { matchAt } from "../base/text.ts";
import { toml } from "../formats/libraries.ts";
import type { Finding } from "../model/finding.ts";

const HEADER = /^\s*---[a-z]*[ \t]*\n([^]*?)^---[ \t]*$/my;
/** The rules are separated by commas. Any words after the last are the author's reason. */
const DIRECTIVE = /^#[ \t]*slash:[ \t]*ignore[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)/;

function idsIn(list: string): string[] {
  return list.split(",").map((id) => id.trim()).filter(Boolean);
}

function unknownRule(id: string, known: readonly string[]): string {
  return `there is no rule "${id}"${didYouMean(id, known)}`;
}

/** The rules that the value of `--ignore` names. Throws if one of them is not `known`. */
export function parseIgnored(list: string, known: readonly string[]): Set<string> {
  const ids = idsIn(list);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown) throw usageError(unknownRule(unknown, known));
  return new Set(ids);
}

/** The comments of a TOML file, or the lines of a header. A `#` in a prompt is no comment. */
function* commentsOf({ source, text }: SourceText): Asking<string[]> {
  if (!text.includes("slash:")) return [];
  if (source.endsWith(".toml")) return (yield* toml()).commentsIn(text);
  return matchAt(HEADER, text, 0)?.[1]?.split("\n") ?? [];
}

/** The rules that a file's comments switch off. */
export function* rulesSwitchedOff(file: SourceText): Asking<Set<string>> {
  const comments = yield* commentsOf(file);
  return new Set(comments.flatMap((comment) => idsIn(DIRECTIVE.exec(comment)?.[1] ?? "")));
}

function* ignoredIn(file: SourceText, known: readonly string[]): Asking<Set<string>> {
  const ids = yield* rulesSwitchedOff(file);
  for (const id of ids) {
    if (!known.includes(id)) yield* warn(`${file.source}: ${unknownRule(id, known)}`);
  }
  return ids;
}

/** The findings whose rule is neither `ignored` nor switched off in their own file. */
export function* withoutIgnored(
  findings: readonly Finding[],
  ignored: ReadonlySet<string>,
  known: readonly string[],
): Asking<Finding[]> {
  const ignoredInFile = memoized((file: SourceText) => ignoredIn(file, known));
  const kept: Finding[] = [];
  for (const finding of findings) {
    const { rule, at: { file } } = finding;
    const inFile = yield* ignoredInFile(file);
    if (!ignored.has(rule) && !inFile.has(rule)) kept.push(finding);
  }
  return kept;
}
