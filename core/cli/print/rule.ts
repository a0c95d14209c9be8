import { paragraphs } from "../../base/text.ts";
import type { RuleIdentity } from "../../model/finding.ts";

/** Breaks a paragraph into lines between its words. */
function wrapped(text: string, width: number): string {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.join("\n");
}

function describeFiles(heading: string, files: Readonly<Record<string, string>>): string {
  // An example of hidden text has to be seen, and must not steer the terminal.
  const invisible = new RegExp("\\p{Cf}", "gu");
  const shown = Object.entries(files).map(([path, text]) => {
    const visible = text.replace(invisible, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);
    const lines = visible.trimEnd().split("\n").map((line) => `  | ${line}`.trimEnd());
    return [`  ${path}`, ...lines].join("\n");
  });
  return [heading, ...shown].join("\n");
}

/** The page that `slash help RULE` prints. */
export function describeRule({ id, severity, doc }: RuleIdentity, width: number): string {
  const title = `${id} (${severity})`;
  return paragraphs(
    title,
    wrapped(`Finds ${doc.summary}.`, width),
    wrapped(doc.why, width),
    describeFiles("Faulty:", doc.faulty),
    describeFiles("Fixed:", doc.fixed),
    doc.isFixable ? "`slash check --fix` can mend it." : "",
  );
}
