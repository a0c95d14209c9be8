// How Gemini CLI and its forks record what is installed and switched off.
import { basename } from "node:path";
import { collect } from "../../base/collect.ts";
import { orWarn } from "../../base/or_warn.ts";
import { below } from "../../base/paths.ts";
import { type Asking, warn } from "../../base/questions.ts";
import { trimTrailing } from "../../base/text.ts";
import type { HostFolder } from "../../model/place.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import { installedFolder, openPlugin, type Plugin } from "../shared/plugin.ts";
import {
  type HostRecord,
  mapAt,
  readRecord,
  readRecordOrFail,
  recordedFolder,
  subfolderNames,
  textsIn,
} from "../shared/records.ts";

/** What a host calls the files in an extension's folder. */
interface ExtensionFiles {
  readonly manifest: string;
  /** The file that says where the extension was installed from. */
  readonly installRecord: string;
}

const LOST = "the extension is left out";

/** A folder as the rules write it, with a slash at each end. On Windows that gives `/C:/Users/me/`. */
function inSlashes(folder: string): string {
  const path = `${trimTrailing(folder.replaceAll("\\", "/"), "/")}/`;
  return path.startsWith("/") ? path : `/${path}`;
}

/** Whether a rule of `extension-enablement.json` covers a folder. A final `*` takes in the subfolders. */
function covers(rule: string, folder: string): boolean {
  const path = rule.replace(/^!/, "");
  return path.endsWith("*")
    ? inSlashes(folder).startsWith(inSlashes(path.slice(0, -1)))
    : inSlashes(folder) === inSlashes(path);
}

/** An extension is on unless the last rule that covers the current folder starts with `!`. */
function reasonOff(name: string, enablement: HostRecord | null, { cwd }: Workspace): string | undefined {
  const rule = textsIn(mapAt(enablement?.values, name).overrides).findLast((each) => covers(each, cwd));
  return rule?.startsWith("!") ? `its extension is disabled in ${enablement!.file.source}` : undefined;
}

/** Opens the extension in a folder. One that was linked is read where its source lies. */
function* openExtension(
  path: string,
  files: ExtensionFiles,
  home: HostFolder,
  workspace: Workspace,
): Asking<Plugin | null> {
  const install = yield* readRecordOrFail(workspace, below(path, files.installRecord));
  const isLinked = install?.values.type === "link";
  const root = isLinked ? yield* recordedFolder(install.values.source, basename(path), install, workspace) : path;
  if (!root) return null;
  const folder = installedFolder(root, true, home, workspace);
  const extension = yield* openPlugin(folder, [files.manifest], basename(path), workspace);
  if (extension.manifest) return { ...extension, isCopy: install !== null && !isLinked };
  yield* warn(`${showPath(workspace, folder.trustScope, below(root, files.manifest))} is missing; ${LOST}`);
  return null;
}

/** The extensions in a host's user folder, whether they are on or off. */
export function* installedExtensions(home: HostFolder, files: ExtensionFiles, workspace: Workspace): Asking<Plugin[]> {
  const parent = below(home.path, "extensions");
  const names = yield* subfolderNames(parent);
  if (!names.length) return [];
  const path = below(parent, "extension-enablement.json");
  const enablement = yield* readRecord(workspace, path, "no extension counts as disabled");
  const extensions = yield* collect(
    names,
    (name) => orWarn(openExtension(below(parent, name), files, home, workspace), LOST),
  );
  return extensions.map((extension) => ({ ...extension, off: reasonOff(extension.name, enablement, workspace) }));
}

/**
 * Reads the lists `SECTION.disabled` from the settings in these folders. The result says why a name, in any letter case,
 * is switched off, or gives null.
 */
export function* disabledNames(
  folders: readonly HostFolder[],
  sections: readonly string[],
  workspace: Workspace,
): Asking<(name: string) => string | null> {
  const reasons = new Map<string, string>();
  for (const { path } of folders) {
    const settings = yield* readRecord(workspace, below(path, "settings.json"), "nothing counts as disabled by it");
    const names = sections.flatMap((section) => textsIn(mapAt(settings?.values, section).disabled));
    for (const name of names) reasons.set(name.toLowerCase(), `it is disabled in ${settings!.file.source}`);
  }
  return (name) => reasons.get(name.toLowerCase()) ?? null;
}
