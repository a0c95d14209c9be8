// Claude Code attaches whatever an `@` in a prompt names. An invisible character before the `@` prevents that. The
// character is put only where Claude Code would find something, because a model may copy it into code with a decorator.
import { resolvePath } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { type Splice, splice } from "../../base/splice.ts";
import { WORD_JOINER } from "../../base/text.ts";
import { isOnOtherShare } from "../../workspace/network_paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** An `@` where a mention can start. The first group is the text in quotes after it, and the second is the bare word. */
const MENTION = /(?<=^|[\s。、？！])@(?=(?:"([^"]+)")?)(?=(\S{0,4096}?(?=[。、？！]@|\s|$))?)/g;
/** An agent, or a resource of an MCP server. Only Claude Code can tell whether there is one of that name. */
const AGENT_OR_RESOURCE = /^agent-|^[\w.-]+(?::[\w.-]+)*:[a-z][\w+.-]*:\S/;

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}]/gu;

/** A bare path ends at its last ASCII letter, digit or underscore. */
function withoutTrailingMarks(word: string): string {
  let end = word.length;
  while (end > 0 && !/\w/.test(word[end - 1]!)) end--;
  return word.slice(0, end);
}

/** Whether a mention names a file or a folder, with or without a range of lines after a `#`. */
function* namesFile(mention: string, { cwd, home }: Workspace): Asking<boolean> {
  for (const name of new Set([mention, mention.split("#", 1)[0]!])) {
    const path = resolvePath(cwd, name.trim().normalize().replace(/^~$/, "~/"), home);
    if (name && (isOnOtherShare(cwd, path) || (yield* inspect(path)))) return true;
  }
  return false;
}

function* wouldExpand(match: RegExpExecArray, workspace: Workspace): Asking<boolean> {
  const { 1: quoted, 2: word, index, input } = match;
  if (quoted && (quoted.endsWith(" (agent)") || (yield* namesFile(quoted, workspace)))) return true;
  // The pattern stops at a length and at the next mention, to take linear time. The rest of the word could be any path.
  const wordEnd = index + 1 + (word?.length ?? 0);
  if (/\S/.test(input[wordEnd] ?? "")) return true;
  return word !== undefined &&
    (AGENT_OR_RESOURCE.test(word) || (yield* namesFile(withoutTrailingMarks(word), workspace)));
}

function* markMentions(prompt: string, mark: string, workspace: Workspace): Asking<string> {
  const marks: Splice[] = [];
  for (const match of prompt.matchAll(MENTION)) {
    const { index } = match;
    if (yield* wouldExpand(match, workspace)) marks.push({ start: index, end: index, replacement: mark });
  }
  return splice(prompt, marks);
}

export function escapeFileMentions(prompt: string, workspace: Workspace): Asking<string> {
  return markMentions(prompt, WORD_JOINER, workspace);
}

/** The interface removes invisible characters before it looks for mentions, so there the mark is a backslash. */
export function escapeTypedMentions(prompt: string, workspace: Workspace): Asking<string> {
  const visible = prompt.replace(/[^ \t\n]+/g, (word) => word.includes("@") ? word.replace(INVISIBLE, "") : word);
  return markMentions(visible, "\\", workspace);
}
