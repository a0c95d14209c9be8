import { Failure, messageOf } from "../failure.ts";
import type { Location } from "../source.ts";
import { library, tokensOf } from "./handlebars_library.ts";
import { firstExcess, overLimit, type Usage } from "./handlebars_limits.ts";
import type { Span } from "./template.ts";

export interface HandlebarsSource {
  readonly text: string;
  readonly locate: (span: Span) => Location;
}

export function locateLine({ text, locate }: HandlebarsSource, line: number, column = 0): Location {
  const at = text.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, column);
  return locate({ at, raw: text.slice(at, at + 12) });
}

/** Forge also takes `list.0` for `list.[0]`. */
function withBracketedIndexes(text: string): string {
  return text.replace(/(?<!\\)\{\{[^{}"']*/g, (tag) => tag.replace(/(?<=[a-z_\]])\.(\d+)\b/gi, ".[$1]"));
}

/** Parses a template that is within the limits, and takes out the white space that Handlebars does not print. */
export function parseHandlebars(source: HandlebarsSource, usage: Usage): hbs.AST.Program {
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
