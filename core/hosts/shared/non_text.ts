import { matchAt } from "../../base/text.ts";
import { type Fields, locate } from "../../formats/fields.ts";
import type { Violation } from "../../model/finding.ts";

/** A key, and a value that YAML reads as a list, a number or a boolean. */
const NOT_TEXT = /([\w-]+:[ \t]+)(\[[^[\]\n]*\]|-?\d+(?:\.\d+)?|true|false)(?:[ \t]+#.*|[ \t]*)$/my;

/** The first of these keys whose value is not text, for a host that then skips the file. */
export function rejectNonText(
  fields: Fields,
  keys: readonly string[],
  hostTitle: string,
  readsLists = true,
): Violation | null {
  const { file, values } = fields;
  for (const key of keys.filter((each) => each in values)) {
    const at = locate(fields, key);
    const [, start, value] = matchAt(NOT_TEXT, file.text, at.offset) ?? [];
    if (!start || !value || (value.startsWith("[") && !readsLists)) continue;
    const message = `${hostTitle} skips a file whose "${key}" is not text`;
    const span = { file, offset: at.offset + start.length, length: value.length };
    const edits = [{ at: span, replacement: JSON.stringify(value) }];
    return { at, message, fix: "put the value in quotes", edits };
  }
  return null;
}
