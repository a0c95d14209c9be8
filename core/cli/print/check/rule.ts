import { paragraphs } from "../../../base/text.ts";
import type { RuleIdentity } from "../../../model/finding.ts";
import { wrap } from "../wrap.ts";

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
export function describeRule({ id, severity, doc }: RuleIdentity, columns: number): string {
  const title = `${id} (${severity})`;
  return paragraphs(
    title,
    wrap(`Finds ${doc.summary}.`, "", columns).join("\n"),
    wrap(doc.why, "", columns).join("\n"),
    describeFiles("Faulty:", doc.faulty),
    describeFiles("Fixed:", doc.fixed),
    doc.isFixable ? "`slash check --fix` can mend it." : "",
  );
}
