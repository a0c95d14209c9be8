// Finds the npm packages that a configuration names as plugins. slash downloads nothing, so a package must already lie
// in OpenCode's cache or in a `node_modules`.
import { dirname, join, resolve } from "node:path";
import { isRecord } from "../../../base/is_record.ts";
import { isInside } from "../../../base/paths.ts";
import { type Asking, inspect } from "../../../base/questions.ts";
import { type HostFolder, projectFolders } from "../../../model/place.ts";
import { cacheHome, type Workspace } from "../../../workspace/workspace.ts";
import { readRecord, subfolderNames, textsIn } from "../../shared/records.ts";
import type { Configuration } from "../configuration.ts";

/** A package that is there, and the project or user whose trust it runs under. */
interface InstalledPackage {
  readonly name: string;
  readonly folder: HostFolder;
}

/** `name`, `@scope/name` or either with `@` and a version or a source after it. */
const SPECIFIER = /^((?:@[\w][\w.-]*\/)?[\w][\w.-]*)(@.+)?$/;
const IS_GIT_SOURCE = /(^|@)(git[+:]|github:)/;

/** Version 2 keeps each installation in a folder named by its time, and uses the latest. */
function* latestInstallation(folder: string): Asking<string[]> {
  const times = (yield* subfolderNames(folder)).filter((name) => /^\d+$/.test(name));
  return times.sort((a, b) => Number(b) - Number(a)).slice(0, 1).map((time) => join(folder, time));
}

/** The folders in OpenCode's cache whose `node_modules` may have a package, those of version 2 first. */
function* cachedInstallations(specifier: string, workspace: Workspace): Asking<string[]> {
  const cache = join(cacheHome(workspace), "opencode");
  const folders = yield* latestInstallation(join(cache, "npm", specifier));
  if (IS_GIT_SOURCE.test(specifier)) {
    const sources = (yield* subfolderNames(join(cache, "npm"))).filter((name) => name.startsWith("git-"));
    for (const name of sources) folders.push(...yield* latestInstallation(join(cache, "npm", name)));
  }
  return [...folders, join(cache, "packages", specifier), cache].filter((folder) => isInside(cache, folder));
}

/** Looks in OpenCode's cache, then beside the configuration, then in the project. What lies in the project needs trust. */
export function* findPackage(
  written: string,
  configuration: Configuration,
  workspace: Workspace,
): Asking<InstalledPackage | null> {
  const [, name, version = "@latest"] = SPECIFIER.exec(written) ?? [];
  if (!name) return null;
  const beside = configuration.text ? [] : [dirname(configuration.path)];
  const own = [...yield* cachedInstallations(name + version, workspace), ...beside];
  const folders = [
    ...own.map((path) => ({ ...configuration, path })),
    ...projectFolders(workspace, ".opencode"),
    ...projectFolders(workspace),
  ];
  for (const { path: parent, trustScope, distance } of folders) {
    const path = join(parent, "node_modules", name);
    if (yield* inspect(join(path, "package.json"))) return { name, folder: { path, trustScope, distance } };
  }
  return null;
}

/** The file of an `exports` entry, which may be a text or a map of conditions. */
function exportedFile(target: unknown): string | undefined {
  if (!isRecord(target)) return textsIn(target)[0];
  const conditions = ["bun", "import", "node", "default"].filter((condition) => condition in target);
  return conditions.map((condition) => exportedFile(target[condition])).find(Boolean);
}

/** The file that OpenCode loads of a package: its `./server` export, or else whatever the package itself gives. */
export function* packageEntry(folder: string, workspace: Workspace): Asking<string | null> {
  const manifest = yield* readRecord(workspace, join(folder, "package.json"), "the plugin is left out");
  if (!manifest) return null;
  const { exports, main } = manifest.values;
  const byPath = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."))
    ? exports
    : { ".": exports };
  const relative = exportedFile(byPath["./server"]) ?? exportedFile(byPath["."]) ?? textsIn(main)[0];
  const path = relative && resolve(folder, relative);
  return path && isInside(folder, path) && (yield* inspect(path))?.kind === "file" ? path : folder;
}
