// Finds where a copy would run or read what its original does not, in slash or in the real host.
import type { Span } from "../../base/located_text.ts";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { trimTrailing } from "../../base/text.ts";
import type { Host } from "../../model/host.ts";
import { type FileMention, mayBePersonal } from "./parts.ts";
import { isOnOtherShare } from "../../workspace/network_paths.ts";

/** What a host with references may take for one, unless its writer says otherwise. Code and backslashes hide none. */
const ANY_MENTION = /(?<![\w`])@([^\s`,]+)/g;
/** A path that is not known until the command is called. */
const HAS_PLACEHOLDER = /\$(?:ARGUMENTS|\d|\{CLAUDE_)/;
const PUNCTUATION = ".,;:!?()[]{}<>\"'`*@\\/";

/** The offsets at which the real host starts a shell block in a template. */
export function runsInHost(text: string, { writer, native }: Host): number[] {
  const pattern = writer.mayRun ?? native.runs;
  return pattern ? Array.from(text.matchAll(new RegExp(pattern, "g")), ({ index }) => index) : [];
}

/** What the real host takes for references in a template. `raw` is the path. */
export function mentionsInHost(text: string, { writer }: Host): Span[] {
  // A host that reads a skill as a command reads its references too.
  const pattern = writer.mayRead ?? (writer.reference || writer.mayRun ? ANY_MENTION : null);
  return pattern ? Array.from(text.matchAll(pattern), (match) => ({ at: match.index, raw: match[1]! })) : [];
}

/** Whether a mention names a file or folder that is there now, as `@someone` and `@Override` do not. */
export function* namesFile(mention: string, root: string, home: string): Asking<boolean> {
  const withoutPart = mention.trim().replace(/^"|#.*|:\d.*/g, "");
  const path = trimTrailing(withoutPart, PUNCTUATION);
  const absolute = resolvePath(root, path, home);
  return path !== "" && (isOnOtherShare(root, absolute) || (yield* inspect(absolute)) !== null);
}

/** Whether a mention may name a file on another machine, or once its placeholders are filled. */
export function mayNameFile(mention: string): boolean {
  return mayBePersonal(mention) || HAS_PLACEHOLDER.test(mention);
}

/**
 * Whether a reference in a copy reads more than the original's: another file, the files in a folder in place of their
 * names, or a whole file in place of some lines. A skill's copy reads its own folder, so there the files may differ.
 */
export function readsMore(copy: FileMention, original: FileMention, isSkill: boolean): boolean {
  if (original.lines && !copy.lines) return true;
  // A `#` is still in a path with a placeholder, as in `@a.txt#L$1`. Only a range in one style means the same.
  const fixedText = original.path.map((piece) => piece.kind === "text" ? piece.text : "").join("");
  const isSameRange = copy.style === original.style && /#L?[\d-]*$/.test(fixedText);
  if (fixedText.includes("#") && !original.reads.length && !isSameRange) return true;
  const allowed = new Set(original.reads);
  return !isSkill && copy.reads.some((path) => !allowed.has(path));
}
