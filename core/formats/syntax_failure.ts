import { Failure } from "../base/failure.ts";
import type { SourceFile } from "../base/source.ts";

/** What text brings along when it is pasted from a chat or a web page. The parsers only say that they cannot read it. */
function pastedCause(text: string, offset: number): string | null {
  if (/^\s*```/.test(text)) return "the file starts with a Markdown fence, which must go";
  if (text[offset] === "\u00a0") return "there is a no-break space here, where an ordinary one belongs";
  if (/^[‘’“”]/.test(text.slice(offset))) return "there is a curly quote here, where a straight one belongs";
  return null;
}

/** The failure for a file that a parser of `format` has refused, with the likely cause where that is hard to see. */
export function syntaxFailure(format: string, reason: string, file: SourceFile, offset: number): Failure {
  return new Failure(`invalid ${format}: ${pastedCause(file.text, offset) ?? reason}`, { file, offset });
}
