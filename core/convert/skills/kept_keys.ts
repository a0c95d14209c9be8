import { isRecord } from "../../base/is_record.ts";
import type { Asking } from "../../base/questions.ts";
import { splitFields, withoutOuterQuotes } from "../../formats/front_matter.ts";
import { yaml } from "../../formats/libraries.ts";
import type { Definition } from "../../model/command.ts";
import { NO_PREAMBLE, type Preamble } from "../draft/command_file.ts";

/**
 * The front matter that a skill takes along to its copy, which is called `name`, less the `omitted` keys. A key stays
 * as written, unless that is not valid YAML, for which a stricter host would drop the skill.
 */
export function* keptKeysOf(
  { header, fields, description }: Definition,
  name: string,
  omitted: readonly string[],
): Asking<Preamble> {
  if (!header || !fields) return NO_PREAMBLE;
  const { parseStrictly, printYaml } = yield* yaml();
  const isValid = isRecord(parseStrictly(header.text));
  const lines: string[] = [];
  const keys: string[] = [];
  for (const { key, offset, valueOffset, value } of splitFields(header).byKey.values()) {
    if (omitted.includes(key)) continue;
    const written = `${fields.file.text.slice(offset, valueOffset)}${value}`.replace(/\n?$/, "\n");
    const parsed = parseStrictly(written);
    const ownValue = isRecord(parsed) ? parsed[key] : undefined;
    // These two are written afresh if the target would read them otherwise.
    if (key === "name" && ownValue !== name) continue;
    if (key === "description" && (typeof ownValue !== "string" || ownValue.trim() !== description)) continue;
    keys.push(key);
    lines.push(isValid || isRecord(parsed) ? written : printYaml({ [key]: withoutOuterQuotes(value.trim()) }));
  }
  return { text: lines.join(""), keys };
}
