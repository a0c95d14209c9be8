import { asFailure, Failure } from "../../base/failure.ts";
import type { Asking } from "../../base/questions.ts";
import { child, type Fields, locate, MissingField, textField } from "../../formats/fields.ts";
import { yaml } from "../../formats/libraries.ts";
import { brokenDefinition, type Command, defineOrBreak, type Definition } from "../../model/command.ts";
import type { FileContents, Reader } from "../../model/place.ts";
import type { Template } from "../../template/template.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { subscribersOf } from "./subscribers.ts";

/** An item of `commands`: its value is plain text, which the arguments replace. */
function defineItem(fields: Fields, name: string, workspace: Workspace): Definition {
  return defineOrBreak(name, () => {
    const text = textField(fields, "value") ?? textField(fields, "prompt") ?? "";
    const template: Template = {
      text,
      nodes: [{ kind: "placeholder", at: 0, raw: text, slot: { kind: "all" }, unfilled: text }],
      locate: () => locate(fields),
      leftoverLabel: "",
    };
    // deno-lint-ignore require-yield
    function* open(): Asking<Command> {
      return { template, mayBeEmpty: true, subscribers: () => subscribersOf(name, fields.file.trustScope, workspace) };
    }
    return {
      name,
      fields,
      description: textField(fields, "description"),
      text,
      hint: null,
      open,
    };
  });
}

function itemsOf(fields: Fields, workspace: Workspace): FileContents {
  const { commands } = fields.values;
  const definitions: Definition[] = [];
  let failure: Failure | null = null;
  // Unrelated products also have a forge.yaml.
  for (const index of Array.isArray(commands) ? commands.keys() : []) {
    try {
      const item = child(fields, "commands", index);
      if (!item) throw new Failure('a command must be a map with a "name"', locate(fields, "commands", index));
      const name = textField(item, "name");
      if (!name) throw new MissingField(item, "name");
      definitions.push(defineItem(item, name, workspace));
    } catch (error) {
      failure ??= asFailure(error);
    }
  }
  return { definitions, failure };
}

/** Reads the `commands` of a `forge.yaml`. */
export const readYaml: Reader = function* (file, _name, workspace): Asking<FileContents> {
  const library = yield* yaml();
  try {
    return itemsOf(library.readYaml(file), workspace);
  } catch (error) {
    const failure = asFailure(error);
    // Calling a command of a broken file must report the fault, so its names are picked out of the text.
    const names = file.text.matchAll(/^[ \t]*(?:- +)?name: *["']?([\w:./-]+)/gm);
    return { definitions: Array.from(names, ([, name]) => brokenDefinition(name!, failure)), failure };
  }
};
