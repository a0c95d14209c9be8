// The files in which hosts record what is installed and switched on. They are written by programs that may be running
// at this moment, so one that cannot be read costs a warning and its own commands, and never the call.
import { basename, isAbsolute, join, resolve } from "node:path";
import { Failure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import { orWarn } from "../../base/or_warn.ts";
import { ancestors, isHiddenName, isInside, relativePath } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, list, type PathInfo, warn } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import type { Fields } from "../../formats/fields.ts";
import { jsonc, toml } from "../../formats/libraries.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import { readSource } from "../../workspace/read_source.ts";
import { projectScope, showPath, trustBoundary, userScope, type Workspace } from "../../workspace/workspace.ts";

/** A record's keys and values, and its path as users see it. */
export interface HostRecord {
  readonly file: SourceFile;
  readonly values: Readonly<Record<string, unknown>>;
}

/** The map under a key, or an empty one. */
export function mapAt(values: Readonly<Record<string, unknown>> | undefined, key: string): Record<string, unknown> {
  const value = values && Object.hasOwn(values, key) ? values[key] : null;
  return isRecord(value) ? value : {};
}

/** The texts of a value that may be one text or a list of them. */
export function textsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** The maps of a value that may be one map or a list of them. */
export function mapsIn(value: unknown): Record<string, unknown>[] {
  return [value].flat().filter(isRecord);
}

/** Parses JSON that may have comments, and fails at the first fault. */
export function* fieldsOfJsonc(file: SourceFile): Asking<Fields> {
  const { fields, failure } = (yield* jsonc()).readJsonc(file);
  if (failure) throw failure;
  return fields;
}

function* parseJson(file: SourceFile): Asking<HostRecord["values"]> {
  try {
    const values: unknown = JSON.parse(file.text);
    if (isRecord(values)) return values;
  } catch {
    // The slower parser below takes comments, and says where a fault is.
  }
  if (!file.text.trim()) throw new Failure("the file is empty", { file, offset: 0 });
  return (yield* fieldsOfJsonc(file)).values;
}

/** The project folder whose files include `path`, if there is one. Outside a repository only hosts' folders count. */
function projectFolderOf(path: string, workspace: Workspace): string | undefined {
  return workspace.folders.find((folder) => {
    if (!isInside(folder, path) || isInside(folder, workspace.home)) return false;
    const [firstName = ""] = relativePath(folder, path).split("/");
    return trustBoundary(workspace) !== null || workspace.hostFolders.has(firstName);
  });
}

/** Fails if an untrusted project's link would have a private file read as a record. */
function* refusePrivateLink(workspace: Workspace, path: string, found: PathInfo): Asking<void> {
  const root = found.real === path ? undefined : projectFolderOf(path, workspace);
  if (!root) return;
  const scope = projectScope(workspace, root);
  // A linked plugin or package of the project's own has its manifest in a hidden or ignored folder.
  const isOwnRecord = isInside(scope.project, found.real) && basename(found.real) === basename(path);
  if (isOwnRecord || !(yield* isWithheld(workspace, scope, found)) || (yield* isTrusted(scope.owner))) return;
  const link = showPath(workspace, scope, path);
  throw new Failure(`${link} leads to ${found.real}, which is read only after \`slash trust\``);
}

/** Reads a JSON or TOML record. Gives null if there is no such file, and fails if it is broken. */
export function* readRecordOrFail(workspace: Workspace, path: string): Asking<HostRecord | null> {
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") return null;
  yield* refusePrivateLink(workspace, path, found);
  const inProject = projectScope(workspace, workspace.cwd);
  const isProjects = workspace.folders.length > 0 && !isInside(inProject.project, workspace.home);
  const file = yield* readSource(workspace, isProjects ? inProject : userScope(workspace), path, found);
  return { file, values: path.endsWith(".toml") ? (yield* toml()).readToml(file).values : yield* parseJson(file) };
}

/** Like `readRecordOrFail`, but a broken record gives null too, with a warning that says what is `lost`. */
export function readRecord(workspace: Workspace, path: string, lost: string): Asking<HostRecord | null> {
  return orWarn(readRecordOrFail(workspace, path), lost);
}

/** The files and folders in a folder, with links followed. Hidden ones are a host's own work in progress. */
export function* visibleEntries(folder: string): Asking<{ name: string; path: string; isFolder: boolean }[]> {
  const entries = [];
  for (const { name, kind: ownKind } of yield* list(folder)) {
    if (isHiddenName(name)) continue;
    const path = join(folder, name);
    const kind = ownKind === "link" ? (yield* inspect(path))?.kind : ownKind;
    if (kind === "file" || kind === "folder") entries.push({ name, path, isFolder: kind === "folder" });
  }
  return entries;
}

export function* subfolderNames(folder: string): Asking<string[]> {
  return (yield* visibleEntries(folder)).filter(({ isFolder }) => isFolder).map(({ name }) => name);
}

/**
 * Resolves the links in a path up to where it enters the repository. The links beyond are the project's, and following
 * one back out would let the project choose what counts as the user's own.
 */
function* resolveUsersLinks(path: string, { real }: PathInfo, workspace: Workspace): Asking<string> {
  const boundary = trustBoundary(workspace);
  if (boundary === null || real === path || isInside(boundary, real)) return real;
  for (const folder of ancestors(path).reverse()) {
    const found = yield* inspect(folder);
    if (found && isInside(boundary, found.real)) return join(found.real, relativePath(folder, path));
  }
  return real;
}

/** Where the folder lies that a record names for a plugin. A folder that is gone gives null and a warning. */
export function* recordedFolder(
  written: unknown,
  plugin: string,
  { file }: HostRecord,
  workspace: Workspace,
): Asking<string | null> {
  const path = typeof written === "string" && isAbsolute(written) ? resolve(written) : null;
  const found = path ? yield* inspect(path) : null;
  if (path && found?.kind === "folder") return yield* resolveUsersLinks(path, found, workspace);
  yield* warn(`${file.source}: the folder of ${plugin} is missing; its commands are left out`);
  return null;
}
