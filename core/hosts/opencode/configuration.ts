import { join } from "node:path";
import { child, type Fields, textField, WrongType } from "../../formats/fields.ts";
import { type Base, projectBases, userBase } from "../../host.ts";
import { configHome, isSwitchedOn, pathFrom, type World } from "../../world.ts";

/** A config folder, a JSON file, or JSON text from a variable. */
export interface Configuration extends Base {
  readonly isFolder?: boolean;
  readonly text?: string;
}

const CONTENT = "OPENCODE_CONFIG_CONTENT";

function jsonFiles(base: Base): Configuration[] {
  return ["opencode.jsonc", "opencode.json"].map((name) => ({ ...base, path: join(base.path, name) }));
}

function configFolder(base: Base): Configuration[] {
  return [{ ...base, isFolder: true }, ...jsonFiles(base)];
}

/** Everywhere that OpenCode's commands, agents and plugins come from, strongest first. */
export function configurations(world: World): Configuration[] {
  const user = (path: string) => userBase(world, path);
  const [text, file, folder] = [
    world.env(CONTENT),
    pathFrom(world, "OPENCODE_CONFIG"),
    pathFrom(world, "OPENCODE_CONFIG_DIR"),
  ];
  const usual = join(configHome(world), "opencode");
  const project = isSwitchedOn(world, "OPENCODE_DISABLE_PROJECT_CONFIG") ? [] : projectBases(world);
  return [
    ...text ? [{ ...user(CONTENT), distance: 0, text }] : [],
    ...project.flatMap((
      base,
    ) => [...configFolder({ ...base, path: join(base.path, ".opencode") }), ...jsonFiles(base)]),
    ...file ? [user(file)] : [],
    ...folder ? configFolder(user(folder)) : [],
    ...configFolder(user(join(world.home, ".opencode"))),
    ...configFolder(user(usual)),
    user(join(usual, "config.json")),
  ];
}

export function withVariant(model: string | null, variant: string | null): string | null {
  return model && variant && !model.includes("#") ? `${model}#${variant}` : model;
}

/** `model` as one text, `provider/id#variant`, in whichever way it was written. */
export function modelField(fields: Fields): string | null {
  const parts = child(fields, "model");
  const variant = textField(fields, "variant");
  if (!parts) return withVariant(textField(fields, "model"), variant);
  const [provider, id] = [textField(parts, "providerID"), textField(parts, "model")];
  if (!provider || !id) throw new WrongType(fields, "model", 'text, or an object with "providerID" and "model"');
  return withVariant(`${provider}/${id}`, textField(parts, "variant") ?? variant);
}
