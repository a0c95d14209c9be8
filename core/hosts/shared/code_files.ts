import { join } from "node:path";
import { isHiddenName } from "../../base/paths.ts";
import { type Asking, inspect, list } from "../../base/questions.ts";
import type { HostFolder } from "../../model/place.ts";
import type { CodeFile } from "../../model/plugin_protocol.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";

export function codeFile(
  host: string,
  api: CodeFile["api"],
  path: string,
  { trustScope }: HostFolder,
  workspace: Workspace,
): CodeFile {
  return { host, api, path, trustScope, source: showPath(workspace, trustScope, path) };
}

/** What lies directly in a folder, by name, with links followed. */
export function* entriesIn(folder: string): Asking<{ path: string; isFolder: boolean }[]> {
  const entries = [];
  for (const entry of yield* list(folder)) {
    const path = join(folder, entry.name);
    const kind = entry.kind === "link" ? (yield* inspect(path))?.kind : entry.kind;
    const isCode = !isHiddenName(entry.name) && !entry.name.endsWith(".d.ts") && entry.name !== "node_modules";
    if (isCode && (kind === "file" || kind === "folder")) entries.push({ path, isFolder: kind === "folder" });
  }
  return entries;
}
