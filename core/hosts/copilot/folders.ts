import { join } from "node:path";
import { type HostFolder, hostHome, userFolderAt } from "../../model/place.ts";
import { configHome, type Workspace } from "../../workspace/workspace.ts";

/** Where Copilot CLI keeps the user's skills, plugins and settings. */
export function copilotHome(workspace: Workspace): HostFolder {
  return hostHome(workspace, "COPILOT_HOME", ".copilot");
}

function applicationSettings(workspace: Workspace): string {
  if (workspace.os === "darwin") return join(workspace.home, "Library", "Application Support");
  const onWindows = workspace.os === "windows" ? workspace.env("APPDATA") : undefined;
  return onWindows || configHome(workspace);
}

/** VS Code's default profile, which holds the user's prompt files. */
export function editorProfile(workspace: Workspace): HostFolder {
  return userFolderAt(workspace, join(applicationSettings(workspace), "Code", "User"));
}
