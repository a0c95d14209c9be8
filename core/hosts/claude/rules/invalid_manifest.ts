import { isRecord } from "../../../base/is_record.ts";
import { type Fields, locate } from "../../../formats/fields.ts";
import type { HostRule } from "../../../model/host.ts";

const isText = (value: unknown): value is string => typeof value === "string";

/** Each key that describes a plugin, the form of its value in words, and the test for that form. */
const FORMS: readonly [string, string, (value: unknown) => boolean][] = [
  ["author", 'a map such as { "name": "…" }', (value) => isRecord(value) && isText(value.name)],
  ["description", "text", isText],
  ["homepage", "a whole URL", (value) => isText(value) && URL.canParse(value)],
  ["keywords", "a list of texts", (value) => Array.isArray(value) && value.every(isText)],
  ["license", "text", isText],
  ["repository", "text", isText],
];

/** The keys that describe a plugin and whose values have the wrong form, each with the step that mends it. */
export function invalidKeys({ values }: Fields): { key: string; fix: string }[] {
  const invalid = FORMS.filter(([key, , fits]) => key in values && !fits(values[key]));
  return invalid.map(([key, form]) => ({ key, fix: `make it ${form}, or remove the key` }));
}

export const invalidManifest: HostRule = {
  id: "invalid-manifest",
  severity: "warning",
  doc: {
    summary: "a value in a manifest that fails `claude plugin validate`",
    why: "Claude Code still loads the plugin, but its own check of the plugin fails.",
    faulty: { ".claude-plugin/plugin.json": '{ "name": "kit", "author": "Acme" }\n' },
    fixed: { ".claude-plugin/plugin.json": '{ "name": "kit", "author": { "name": "Acme" } }\n' },
  },
  checkManifest({ fields }) {
    return invalidKeys(fields).map(({ key, fix }) => ({
      at: locate(fields, key),
      message: `\`claude plugin validate\` rejects this value of "${key}"`,
      fix,
    }));
  },
};
