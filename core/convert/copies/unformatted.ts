// A formatter of Markdown, such as Prettier, rewrites the parts of a copy that slash words itself. That is no edit.
import type { Asking } from "../../base/questions.ts";
import { liveTextLike } from "../draft/live_text.ts";
import { isLiveKind, textChecksum } from "./copy_comment.ts";

/** A text's front matter, with the lines round it, and what follows. */
function splitAtBody(text: string): { header: string; body: string } {
  const header = /^---\n[^]*?\n---\n/.exec(text)?.[0] ?? "";
  return { header, body: text.slice(header.length) };
}

/** slash puts a YAML value in single quotes, and formatters prefer double ones. */
function withSingleQuotes(header: string): string {
  return header.replace(/^([\w-]+): "([^"\\\n]*)"$/gm, (_, key, value) => `${key}: '${value.replaceAll("'", "''")}'`);
}

function wordsOf(text: string): string {
  return text.trim().split(/\s+/).join(" ");
}

/** A copy's text as it was before a formatter ran, if undoing that gives one of these checksums. Else the text itself. */
export function* unformatted(text: string, kind: string, sums: readonly string[]): Asking<string> {
  const { header, body } = splitAtBody(text);
  // In a template, white space can matter. A live copy holds only slash's own prose.
  const prose = isLiveKind(kind) ? `\n${liveTextLike(body)}\n` : null;
  const firstBody = prose && wordsOf(prose) === wordsOf(body) ? prose : body;
  for (const guess of new Set([header + firstBody, withSingleQuotes(header) + firstBody])) {
    if (guess !== text && sums.includes(yield* textChecksum(guess))) return guess;
  }
  return text;
}
