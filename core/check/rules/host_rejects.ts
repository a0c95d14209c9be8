import { asFailure } from "../../base/failure.ts";
import type { Asking } from "../../base/questions.ts";
import { hasBom } from "../../base/source.ts";
import { locate } from "../../formats/fields.ts";
import { yaml } from "../../formats/libraries.ts";
import type { Violation } from "../../model/finding.ts";
import type { DefinitionContext, Rule } from "../rule.ts";

/**
 * Finds invalid YAML in front matter, or a byte order mark, that slash forgives and the command's own host does not.
 * `argument-hint: [a] [b]` is an example.
 *
 * The command works in slash, but is missing for everyone who uses the host itself.
 */
export const hostRejects: Rule = {
  id: "host-rejects",
  severity: "error",
  *checkDefinition(context) {
    return [...rejectedBom(context), ...yield* rejectedFrontMatter(context)];
  },
};

/** A line with a top-level key and a value that is not in quotes. */
const UNQUOTED_VALUE = /^([a-z_]\w*:[ \t]+)([^"'\s].*)$/gim;

function rejectedBom({ entry: { host }, fields, native }: DefinitionContext): Violation[] {
  if (!native.rejectsBom || !hasBom(fields.file)) return [];
  return [{
    at: locate(fields),
    message: `${host.title} skips a file that starts with a BOM`,
    fix: "save it as UTF-8 without one",
  }];
}

/** Replaces each unquoted value that has a colon by a harmless one of the same length, so that offsets still hold. */
function maskValuesWithColons(frontMatter: string): string {
  return frontMatter.replace(
    UNQUOTED_VALUE,
    (line: string, key: string, value: string) => value.includes(":") ? key + "x".repeat(value.length) : line,
  );
}

function* rejectedFrontMatter({ entry: { host, definition }, fields, native }: DefinitionContext): Asking<Violation[]> {
  const { header } = definition;
  if (!header || !native.yaml) return [];
  const text = native.yaml === "strict" ? header.text : maskValuesWithColons(header.text);
  const { parseYaml } = yield* yaml();
  try {
    parseYaml(text, fields.file, header.offset);
    return [];
  } catch (error) {
    const failure = asFailure(error);
    return [{
      at: failure.at!,
      message: `${host.title} cannot read this front matter (${failure.reason})`,
      fix: "put the value in quotes, and give each key once",
    }];
  }
}
