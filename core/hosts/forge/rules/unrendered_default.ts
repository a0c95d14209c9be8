import { locate } from "../../../formats/fields.ts";
import type { ForgeRule } from "../rule.ts";

/** A tag for one of the variables that Forge's other templates have. */
const TAG = /\{\{ {0,9}(?:event\.\w+|parameters) {0,9}\}\}/;

export const unrenderedDefault: ForgeRule = {
  id: "unrendered-default",
  severity: "warning",
  doc: {
    summary: "`{{event.value}}` or `{{parameters}}` in a command in `forge.yaml`",
    why: "The text of such a command is no template. It is sent as it is written, unless arguments replace all of it.",
    faulty: {
      "forge.yaml": "commands:\n  - name: twice\n    description: Double\n    prompt: Double {{event.value}}\n",
    },
    fixed: { ".forge/commands/twice.md": "---\nname: twice\ndescription: Double\n---\nDouble {{parameters}}\n" },
  },
  checkWorkflow({ checked }) {
    return checked.flatMap(({ definition: { header, fields } }) => {
      if (!fields || header !== undefined) return [];
      return ["value", "prompt"].flatMap((key) => {
        const [tag] = TAG.exec(String(fields.values[key])) ?? [];
        if (!tag) return [];
        return [{
          at: locate(fields, key),
          message: `"${key}" is plain text, so ${tag} is not filled`,
          fix: "move the command to .forge/commands/, and write {{parameters}} there",
        }];
      });
    });
  },
};
