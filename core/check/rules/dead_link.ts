import { dirname, join, normalize } from "node:path";
import { type Asking, inspect } from "../../base/questions.ts";
import type { Entry } from "../../model/entry.ts";
import { proseOf, withoutExamples } from "../shared/markdown_prose.ts";
import type { Rule } from "../rule.ts";
import { exampleSkill } from "../shared/skill_fields.ts";

const LINKING_SKILL = exampleSkill({ body: "Follow [the list](references/list.md)." });

export const deadLink: Rule = {
  id: "dead-link",
  severity: "warning",
  doc: {
    summary: "a link to a file that the skill does not have",
    why: "The model follows a skill's links to read the rest of its instructions. Where the file is missing, it " +
      "goes on without them.",
    faulty: { ".agents/skills/review/SKILL.md": LINKING_SKILL },
    fixed: {
      ".agents/skills/review/SKILL.md": LINKING_SKILL,
      ".agents/skills/review/references/list.md": "Read the tests first.\n",
    },
  },
  *checkDefinition({ entry, fields: { file } }) {
    const { isSkill, text = "" } = entry.definition;
    if (!isSkill || !/\][(:]/.test(text)) return [];
    // Telling prose from code takes time, and most skills have no dead link in either.
    if (!(yield* deadLinksIn(text, entry)).length) return [];
    const bodyStart = file.text.trimEnd().length - text.length;
    return (yield* deadLinksIn(proseOf(withoutExamples(text)), entry)).map(({ path, offset, length }) => ({
      at: { file, offset: bodyStart + offset, length },
      message: `the skill has no file ${path}`,
      fix: "add the file, or correct the link",
    }));
  },
};

/** A missing file, and where in a text the target stands that names the file. */
interface DeadLink {
  readonly path: string;
  readonly offset: number;
  readonly length: number;
}

/** The first link to each file that the skill does not have. */
function* deadLinksIn(text: string, entry: Entry): Asking<DeadLink[]> {
  const links: DeadLink[] = [];
  const seen = new Set<string>();
  for (const match of text.matchAll(LINK)) {
    const target = match[1] ?? match[2] ?? match[3]!;
    const path = ownPath(target);
    if (!path || seen.has(path)) continue;
    seen.add(path);
    if (yield* exists(path, entry)) continue;
    links.push({ path, offset: match.index + match[0].lastIndexOf(target), length: target.length });
  }
  return links;
}

/** `[text](<target>)`, `[text](target "title")`, or a line `[label]: target`. The target is the only group that is set. */
const LINK = new RegExp(
  [
    /(?<!\\)\]\(<([^<>\n]{1,500})>(?=[ )])/,
    /(?<!\\)\]\(([^\s()<>]{1,500})(?=\)| +["'])/,
    /^ {0,3}\[[^\]^\n]{1,200}\]: +([^\s<>]{1,500})(?= *$| +["'])/,
  ].map(({ source }) => source).join("|"),
  "gm",
);
/** A placeholder for the skill's own folder. */
const SKILL_FOLDER = /^\$\{\w*SKILL_DIR\}\//;
/** An address, with or without its scheme, or a path from the root or the home folder. */
const ELSEWHERE = /^(?:[a-z][\w+.-]*:|[/~]|www\.|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:\/|$))/i;
/** A blank for the model to fill, or a name that only stands for one. */
const PLACEHOLDER =
  /[{}[\]$*|…\\\0]|\.\.\.|XXX|NNN|YYYY|\bpath\/to\b|(?:^|\/)(?:url|link|path|file(?:name)?|foo|bar|your[-_]\w+)(?:\.\w+)?$/;
/** A path starts with `./`, or ends in `/` or an extension. Other targets, such as `wiki/page`, name no file. */
const LOOKS_LIKE_PATH = /^\.\/|\/$|\.[a-z]\w*$/i;

function decoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

/** The path that a link names in the skill's folder. Null if it leads elsewhere, or is not meant to lead anywhere. */
function ownPath(target: string): string | null {
  const path = decoded(target.replace(SKILL_FOLDER, "./").replace(/[#?].*/, ""));
  if (ELSEWHERE.test(path) || PLACEHOLDER.test(path) || !LOOKS_LIKE_PATH.test(path)) return null;
  return normalize(path).startsWith("..") ? null : normalize(path);
}

/** The model works in the project, so it also finds a file whose path starts there. */
function* exists(path: string, entry: Entry): Asking<boolean> {
  for (const folder of new Set([dirname(entry.path), dirname(entry.real), entry.trustScope.root])) {
    if (yield* inspect(join(folder, path))) return true;
  }
  return false;
}
