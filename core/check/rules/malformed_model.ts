import { locate } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

/**
 * Finds a model's name that is not of the form that the host uses, such as `sonnet` where `provider/model` belongs.
 *
 * The host cannot find the model, so the command does not run on the one that its author chose.
 */
export const malformedModel: Rule = {
  id: "malformed-model",
  severity: "warning",
  checkCommand({ entry: { host, definition: { fields } }, command: { model } }) {
    const naming = host.native.model;
    if (!fields || !model || !naming || naming.pattern.test(model)) return [];
    return [{
      at: locate(fields, "model"),
      message: `${host.title} does not know a model by a name like "${model}"`,
      fix: `write it as ${naming.form}`,
    }];
  },
};
