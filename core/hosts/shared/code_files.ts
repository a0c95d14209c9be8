import type { Asking } from "../../base/questions.ts";
import type { HostFolder } from "../../model/place.ts";
import type { CodeFile } from "../../model/code/plugin_protocol.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import { visibleEntries } from "./records.ts";

export function codeFile(
  host: string,
  api: CodeFile["api"],
  path: string,
  { trustScope }: HostFolder,
  workspace: Workspace,
): CodeFile {
  return { host, api, path, trustScope, source: showPath(workspace, trustScope, path) };
}

/** The files and folders in a folder that may hold code to load. */
export function* entriesIn(folder: string): Asking<{ path: string; isFolder: boolean }[]> {
  return (yield* visibleEntries(folder)).filter(({ name }) => !name.endsWith(".d.ts") && name !== "node_modules");
}
