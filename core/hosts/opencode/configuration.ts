import { below } from "../../base/paths.ts";
import { type HostFolder, projectFolders, userFolderAt } from "../../model/place.ts";
import { configHome, isSwitchedOn, pathFrom, type Workspace } from "../../workspace/workspace.ts";

/** A config folder, a JSON file, or JSON text from a variable. */
export interface Configuration extends HostFolder {
  readonly isFolder?: boolean;
  readonly text?: string;
}

const CONTENT = "OPENCODE_CONFIG_CONTENT";

function jsonFiles(base: HostFolder): Configuration[] {
  return ["opencode.jsonc", "opencode.json"].map((name) => ({ ...base, path: below(base.path, name) }));
}

function configFolder(base: HostFolder): Configuration[] {
  return [{ ...base, isFolder: true }, ...jsonFiles(base)];
}

/** Everywhere that OpenCode's commands, agents and plugins come from, strongest first. */
export function configurations(workspace: Workspace): Configuration[] {
  const user = (path: string) => userFolderAt(workspace, path);
  const [text, file, folder] = [
    workspace.env(CONTENT),
    pathFrom(workspace, "OPENCODE_CONFIG"),
    pathFrom(workspace, "OPENCODE_CONFIG_DIR"),
  ];
  const usual = below(configHome(workspace), "opencode");
  const project = isSwitchedOn(workspace, "OPENCODE_DISABLE_PROJECT_CONFIG") ? [] : projectFolders(workspace);
  return [
    ...text ? [{ ...user(CONTENT), distance: 0, text }] : [],
    ...project.flatMap((
      base,
    ) => [...configFolder({ ...base, path: below(base.path, ".opencode") }), ...jsonFiles(base)]),
    ...file ? [user(file)] : [],
    ...folder ? configFolder(user(folder)) : [],
    ...configFolder(user(below(workspace.home, ".opencode"))),
    ...configFolder(user(usual)),
    user(below(usual, "config.json")),
  ];
}
