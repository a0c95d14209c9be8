import { type Base, projectBases, userBase } from "../../host.ts";
import { below } from "../../paths.ts";
import { configHome, isSwitchedOn, pathFrom, type World } from "../../world.ts";

/** A config folder, a JSON file, or JSON text from a variable. */
export interface Configuration extends Base {
  readonly isFolder?: boolean;
  readonly text?: string;
}

const CONTENT = "OPENCODE_CONFIG_CONTENT";

function jsonFiles(base: Base): Configuration[] {
  return ["opencode.jsonc", "opencode.json"].map((name) => ({ ...base, path: below(base.path, name) }));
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
  const usual = below(configHome(world), "opencode");
  const project = isSwitchedOn(world, "OPENCODE_DISABLE_PROJECT_CONFIG") ? [] : projectBases(world);
  return [
    ...text ? [{ ...user(CONTENT), distance: 0, text }] : [],
    ...project.flatMap((
      base,
    ) => [...configFolder({ ...base, path: below(base.path, ".opencode") }), ...jsonFiles(base)]),
    ...file ? [user(file)] : [],
    ...folder ? configFolder(user(folder)) : [],
    ...configFolder(user(below(world.home, ".opencode"))),
    ...configFolder(user(usual)),
    user(below(usual, "config.json")),
  ];
}
