// Reads OpenCode's commands, from Markdown files and from JSON configurations.
import type { Asking } from "../../base/questions.ts";
import {
  child,
  type Fields,
  flagField,
  lenientTextField,
  MissingField,
  textField,
  WrongType,
} from "../../formats/fields.ts";
import { jsonc } from "../../formats/libraries.ts";
import { brokenDefinition, type Command, defineOrBreak, type Definition } from "../../model/command.ts";
import { type Layout, type Place, placeIn, type Reader } from "../../model/place.ts";
import { parseTemplate } from "../../template/parse_template.ts";
import { ALL_ARGUMENTS, fixedValue, type Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { hintOf, markdownReader, withHint } from "../shared/markdown_command.ts";
import type { Configuration } from "./configuration.ts";
import { OPENS_SUBSTITUTION, resolveFields, substitute } from "./substitute.ts";

/** The keys that say who a command is meant for. `subagent` is the later name of `subtask`. */
export const ROUTING = ["agent", "model", "variant", "subtask", "subagent"];

export const SYNTAX: Syntax = {
  placeholders: /\$ARGUMENTS/g,
  meaning: () => ALL_ARGUMENTS,
  digits: { first: 1, highestTakesRest: true },
  blocks: ["inline"],
  references: "at",
};

/** A model with its variant after a `#`, unless it has one already. */
export function withVariant(model: string | null, variant: string | null): string | null {
  return model && variant && !model.includes("#") ? `${model}#${variant}` : model;
}

/** `model` as one text, `provider/id#variant`, in whichever way it was written. */
export function modelField(fields: Fields): string | null {
  const parts = child(fields, "model");
  const variant = textField(fields, "variant");
  if (!parts) return withVariant(textField(fields, "model"), variant);
  const provider = textField(parts, "providerID");
  const id = textField(parts, "model");
  if (!provider || !id) throw new WrongType(fields, "model", 'text, or an object with "providerID" and "model"');
  return withVariant(`${provider}/${id}`, textField(parts, "variant") ?? variant);
}

export function routingOf(fields: Fields): Omit<Command, "template"> {
  const subtask = flagField(fields, "subtask");
  return {
    agent: textField(fields, "agent"),
    model: modelField(fields),
    variant: textField(fields, "variant"),
    subtask: flagField(fields, "subagent") ?? subtask,
  };
}

/** Makes a reader of Markdown commands, given what the key `name` does to a command's name. */
export function commandReader(role: "nameFrom" | "spareNameFrom"): Reader {
  return markdownReader({
    keys: ["name", ...ROUTING],
    [role]: (fields: Fields) => lenientTextField(fields, "name"),
    define: ({ fields }) => {
      const routing = routingOf(fields);
      return { syntax: () => SYNTAX, finish: (template) => ({ template, ...routing }) };
    },
  });
}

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
    const awaitsSubstitution = OPENS_SUBSTITUTION.test(JSON.stringify(ROUTING.map((key) => fields.values[key])));
    if (!awaitsSubstitution) routingOf(fields);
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
const readJson: Reader = function* (file, _name, workspace) {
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

/** Where the commands of one configuration lie. A folder's are read with `read`. */
export function commandPlacesIn(configuration: Configuration, read: Reader, layout: Layout): Place[] {
  if (!configuration.isFolder) return [{ ...configuration, read: readJson }];
  return ["commands", "command"].map((name) => placeIn(configuration, name, read, layout));
}
