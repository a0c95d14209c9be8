import { asFailure } from "../../base/failure.ts";
import { below } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import type { Fields } from "../../formats/fields.ts";
import { folderNamedBy, type HostFolder, projectFolders, userFolderAt } from "../../model/place.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import { readSource } from "../../workspace/read_source.ts";
import { configHome, isSwitchedOn, type Workspace } from "../../workspace/workspace.ts";
import { parseJsonc } from "../shared/records.ts";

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

function projectRoots(workspace: Workspace): HostFolder[] {
  return isSwitchedOn(workspace, "OPENCODE_DISABLE_PROJECT_CONFIG") ? [] : projectFolders(workspace);
}

function hiddenFolderIn(root: HostFolder): Configuration[] {
  return folderWithItsFiles({ ...root, path: below(root.path, ".opencode") });
}

/** The user's own sources of settings, each strongest first. */
function usersConfigurations(
  workspace: Workspace,
): Record<"content" | "namedFile" | "namedFolder" | "inHome" | "usual", Configuration[]> {
  const users = (path: string) => userFolderAt(workspace, path);
  const text = workspace.env(CONTENT_VARIABLE);
  const namedFile = folderNamedBy("OPENCODE_CONFIG", workspace);
  const namedFolder = folderNamedBy("OPENCODE_CONFIG_DIR", workspace);
  const usualFolder = below(configHome(workspace), "opencode");
  return {
    content: text ? [{ ...users(CONTENT_VARIABLE), distance: 0, text }] : [],
    namedFile: namedFile ? [namedFile] : [],
    namedFolder: namedFolder ? folderWithItsFiles(namedFolder) : [],
    inHome: folderWithItsFiles(users(below(workspace.home, ".opencode"))),
    usual: [...folderWithItsFiles(users(usualFolder)), users(below(usualFolder, "config.json"))],
  };
}

/** Everywhere that OpenCode's commands, skills, agents and plugins come from, strongest first. */
export function configurations(workspace: Workspace): Configuration[] {
  const { content, namedFile, namedFolder, inHome, usual } = usersConfigurations(workspace);
  const project = projectRoots(workspace).flatMap((root) => [...hiddenFolderIn(root), ...jsonFilesIn(root)]);
  return [...content, ...project, ...namedFile, ...namedFolder, ...inHome, ...usual];
}

/** The `configurations` in the order of version 1: every `.opencode` beats every loose file, and the farthest wins. */
export function configurationsOfVersion1(workspace: Workspace): Configuration[] {
  const { content, namedFile, namedFolder, inHome, usual } = usersConfigurations(workspace);
  const roots = projectRoots(workspace);
  const hiddenFolders = roots.toReversed().flatMap(hiddenFolderIn);
  return [
    ...content,
    ...namedFolder,
    ...inHome,
    ...hiddenFolders,
    ...roots.flatMap(jsonFilesIn),
    ...namedFile,
    ...usual,
  ];
}

function* sourceOf({ path, trustScope, text }: Configuration, workspace: Workspace): Asking<SourceFile | null> {
  if (text) return { path, source: path, trustScope, text };
  const found = yield* inspect(path);
  if (!found) return null;
  const isLinkedAway = found.real !== path && (yield* isWithheld(workspace, trustScope, found));
  if (isLinkedAway && !(yield* isTrusted(trustScope.owner))) return null;
  return yield* readSource(workspace, trustScope, path, found);
}

/** Reads a JSON configuration that has `requiredText` in it. A file that cannot be read gives null and a warning. */
export function* readJsonIfMentions(
  configuration: Configuration,
  requiredText: string,
  workspace: Workspace,
): Asking<Fields | null> {
  try {
    const file = yield* sourceOf(configuration, workspace);
    return file?.text.includes(requiredText) ? yield* parseJsonc(file) : null;
  } catch (error) {
    yield* warn(asFailure(error).message);
    return null;
  }
}
