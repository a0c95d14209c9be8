import type { Asking } from "../../base/questions.ts";
import { child, type Fields, MissingField, textField, WrongType } from "../../formats/fields.ts";
import { jsonc } from "../../formats/libraries.ts";
import { brokenDefinition, type Command, defineOrBreak, type Definition } from "../../model/command.ts";
import type { Reader } from "../../model/place.ts";
import { parseTemplate } from "../../template/parse_template.ts";
import { ALL_ARGUMENTS, fixedValue, type Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hintOf, withHint } from "../shared/markdown_command.ts";
import { ROUTING, routingOf, SYNTAX } from "./keys.ts";
import { resolveFields, substitute } from "./substitute.ts";

function* openJson(fields: Fields, workspace: Workspace): Asking<Command> {
  const { variables, ...text } = yield* substitute(fields, "template", workspace, "kept");
  const syntax: Syntax = {
    ...SYNTAX,
    placeholders: /\$ARGUMENTS|\{env:[^{}\n]+\}/g,
    meaning({ 0: raw, index }) {
      if (raw === "$ARGUMENTS") return ALL_ARGUMENTS;
      // An `{env:…}` that came in with a file's text is not a variable.
      const value = variables.get(index);
      return value === undefined ? null : fixedValue(value);
    },
  };
  const template = parseTemplate(text, withHint(syntax, hintOf(fields.values["argument-hint"])));
  const resolved = yield* resolveFields(fields, [...ROUTING, "description"], workspace);
  return { template, description: textField(resolved, "description"), ...routingOf(resolved) };
}

/** The command `name` of a map of commands, as in `opencode.json`. */
function defineJsonCommand(commands: Fields, name: string, workspace: Workspace): Definition {
  return defineOrBreak(name, () => {
    const fields = child(commands, name);
    if (!fields) throw new WrongType(commands, name, 'an object with a "template"');
    const template = textField(fields, "template");
    if (template === null) throw new MissingField(fields, "template");
    // Reading the routing now shows a wrong type in the list, unless a substitution must be made first.
    const hasSubstitution = /\{(env|file):/.test(JSON.stringify(ROUTING.map((key) => fields.values[key])));
    if (!hasSubstitution) routingOf(fields);
    return {
      name,
      fields,
      description: textField(fields, "description"),
      text: template,
      hint: hintOf(fields.values["argument-hint"]),
      open: () => openJson(fields, workspace),
    };
  });
}

/** Reads the commands of an `opencode.json`. In a broken file, those whose names can be read are broken too. */
export const readJson: Reader = function* (file, _name, workspace) {
  const { fields, failure } = (yield* jsonc()).readJsonc(file);
  const keys = ["commands", "command"].filter((key) => (fields.values[key] ?? null) !== null);
  const definitions = keys.flatMap((key) => {
    const commands = child(fields, key);
    if (!commands) return [];
    return Object.keys(commands.values)
      .map((name) => failure ? brokenDefinition(name, failure) : defineJsonCommand(commands, name, workspace));
  });
  const notAMap = keys.find((key) => !child(fields, key));
  return { definitions, failure: failure ?? (notAMap ? new WrongType(fields, notAMap, "a map of commands") : null) };
};
