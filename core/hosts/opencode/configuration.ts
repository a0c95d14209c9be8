import { below } from "../../base/paths.ts";
import { folderNamedBy, type HostFolder, projectFolders, userFolderAt } from "../../model/place.ts";
import { configHome, isSwitchedOn, type Workspace } from "../../workspace/workspace.ts";

/** One source of OpenCode's settings: a configuration folder, a JSON file, or JSON text from a variable. */
export interface Configuration extends HostFolder {
  readonly isFolder?: boolean;
  readonly text?: string;
}

const CONTENT_VARIABLE = "OPENCODE_CONFIG_CONTENT";

function jsonFilesIn(folder: HostFolder): Configuration[] {
  return ["opencode.jsonc", "opencode.json"].map((name) => ({ ...folder, path: below(folder.path, name) }));
}

function folderWithItsFiles(folder: HostFolder): Configuration[] {
  return [{ ...folder, isFolder: true }, ...jsonFilesIn(folder)];
}

function projectConfigurations(workspace: Workspace): Configuration[] {
  if (isSwitchedOn(workspace, "OPENCODE_DISABLE_PROJECT_CONFIG")) return [];
  return projectFolders(workspace).flatMap((root) => [
    ...folderWithItsFiles({ ...root, path: below(root.path, ".opencode") }),
    ...jsonFilesIn(root),
  ]);
}

/** Everywhere that OpenCode's commands, skills, agents and plugins come from, strongest first. */
export function configurations(workspace: Workspace): Configuration[] {
  const users = (path: string) => userFolderAt(workspace, path);
  const text = workspace.env(CONTENT_VARIABLE);
  const namedFile = folderNamedBy("OPENCODE_CONFIG", workspace);
  const namedFolder = folderNamedBy("OPENCODE_CONFIG_DIR", workspace);
  const usualFolder = below(configHome(workspace), "opencode");
  return [
    ...text ? [{ ...users(CONTENT_VARIABLE), distance: 0, text }] : [],
    ...projectConfigurations(workspace),
    ...namedFile ? [namedFile] : [],
    ...namedFolder ? folderWithItsFiles(namedFolder) : [],
    ...folderWithItsFiles(users(below(workspace.home, ".opencode"))),
    ...folderWithItsFiles(users(usualFolder)),
    users(below(usualFolder, "config.json")),
  ];
}
