// What OpenCode's Markdown and JSON commands have in common.
import { child, type Fields, flagField, textField, WrongType } from "../../formats/fields.ts";
import type { Command } from "../../model/command.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";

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
