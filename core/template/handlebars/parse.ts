import { Failure, messageOf } from "../../base/failure.ts";
import type { LocatedText } from "../../base/located_text.ts";
import { type Location, startOfLine } from "../../base/source.ts";
import { library, tokensOf } from "./library.ts";
import { firstExcess, overLimit, type Usage } from "./limits.ts";

/** An unescaped tag, up to its end or its first string. */
const TAG_START = /(?<!\\)\{\{[^{}"']*/g;
const DOTTED_INDEX = /(?<=[a-z_\]])\.(\d+)\b/gi;
/** The library gives a line's number only in its message, as `on line 3` or as ` - 3:5`. */
const LINE_IN_MESSAGE = /(?:on line | - )(\d+)/;

/** The location of a line and column of a template, as the library counts them: lines from one, columns from zero. */
export function locateLine({ text, locate }: LocatedText, line: number, column = 0): Location {
  return locate({ at: startOfLine(text, line) + column, raw: "" });
}

/** Rewrites `list.0` as `list.[0]`. Forge takes both, but the library takes only the second. */
function withBracketedIndexes(text: string): string {
  return text.replace(TAG_START, (tag) => tag.replace(DOTTED_INDEX, ".[$1]"));
}

function describeParseError(error: unknown): { reason: string; line: number } {
  const lines = messageOf(error).split("\n");
  const heading = lines[0]!;
  // A message of four lines has a heading, an excerpt, a caret and then the reason.
  const reason = lines.length > 3 ? lines.at(-1)! : heading;
  return { reason, line: Number(LINE_IN_MESSAGE.exec(heading)?.[1] ?? 1) };
}

/** Parses a template that is within the limits, and takes out the white space that Handlebars does not print. */
export function parseHandlebars(source: LocatedText, usage: Usage): hbs.AST.Program {
  const invalid = (reason: string, line: number) =>
    new Failure(`invalid Handlebars: ${reason}`, locateLine(source, line));
  const text = withBracketedIndexes(source.text);
  try {
    const excess = firstExcess(tokensOf(text), usage);
    if (excess) throw invalid(`it is ${overLimit(excess.limit)}`, excess.line);
    return library.parse(text);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const { reason, line } = describeParseError(error);
    throw invalid(`${reason}; write \\{{ for plain braces`, line);
  }
}
