// A formatter of Markdown, such as Prettier, rewrites the parts of a copy that slash words itself. That is no edit.
import { isLiveKind } from "./copy_comment.ts";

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

/**
 * What a copy of this `kind` may have been before a formatter ran, given the text that is `wanted` now. Only the
 * recorded checksum can tell whether a guess is right.
 */
export function unformattedGuesses(text: string, wanted: string, kind: string): string[] {
  const { header, body } = splitAtBody(text);
  const wantedBody = splitAtBody(wanted).body;
  // In a template, white space can matter. A live copy holds only slash's own prose.
  const isRewrapped = isLiveKind(kind) && wordsOf(body) === wordsOf(wantedBody);
  return [header, withSingleQuotes(header)].map((each) => each + (isRewrapped ? wantedBody : body));
}
