import { Failure, messageOf } from "../../base/failure.ts";
import type { LocatedText } from "../../base/located_text.ts";
import type { Location } from "../../base/source.ts";
import { library, tokensOf } from "./library.ts";
import { firstExcess, overLimit, type Usage } from "./limits.ts";

export function locateLine({ text, locate }: LocatedText, line: number, column = 0): Location {
  const at = text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, column);
  return locate({ at, raw: "" });
}

/** Forge also takes `list.0` for `list.[0]`. */
function withBracketedIndexes(text: string): string {
  return text.replace(/(?<!\\)\{\{[^{}"']*/g, (tag) => tag.replace(/(?<=[a-z_\]])\.(\d+)\b/gi, ".[$1]"));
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
    const lines = messageOf(error).split("\n");
    const line = Number(/(?:on line | - )(\d+)/.exec(lines[0]!)?.[1] ?? 1);
    throw invalid(`${lines.length > 3 ? lines.at(-1) : lines[0]}; write \\{{ for plain braces`, line);
  }
}
