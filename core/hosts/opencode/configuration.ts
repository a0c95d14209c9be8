import { asFailure } from "../../base/failure.ts";
import { below } from "../../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import type { Fields } from "../../formats/fields.ts";
import { folderNamedBy, type HostFolder, projectFolders, userFolderAt } from "../../model/place.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import { readHostFile, readSource } from "../../workspace/read_source.ts";
import { configHome, isSwitchedOn, type Workspace } from "../../workspace/workspace.ts";
import { fieldsOfJsonc } from "../shared/records.ts";
import { contentVariable, type Edition, OPENCODE } from "./edition.ts";

/** One source of OpenCode's settings: a configuration folder, a JSON file, or JSON text from a variable. */
export interface Configuration extends HostFolder {
  readonly isFolder?: boolean;
  readonly text?: string;
}

function jsonFilesIn(folder: HostFolder, { jsonNames }: Edition): Configuration[] {
  return jsonNames.map((name) => ({ ...folder, path: below(folder.path, name) }));
}

function folderWithItsFiles(folder: HostFolder, edition: Edition): Configuration[] {
  return [{ ...folder, isFolder: true }, ...jsonFilesIn(folder, edition)];
}

export function projectRoots(workspace: Workspace, { prefix }: Edition): HostFolder[] {
  return isSwitchedOn(workspace, `${prefix}_DISABLE_PROJECT_CONFIG`) ? [] : projectFolders(workspace);
}

function hiddenFoldersIn(root: HostFolder, edition: Edition): Configuration[] {
  return edition.hiddenFolders.flatMap((name) =>
    folderWithItsFiles({ ...root, path: below(root.path, name) }, edition)
  );
}

/** The user's own sources of settings, each strongest first. */
function usersConfigurations(
  workspace: Workspace,
  edition: Edition,
): Record<"content" | "namedFile" | "namedFolder" | "inHome" | "usual", Configuration[]> {
  const users = (path: string) => userFolderAt(workspace, path);
  const variable = contentVariable(edition);
  const text = workspace.env(variable);
  const namedFile = folderNamedBy(`${edition.prefix}_CONFIG`, workspace);
  const namedFolder = folderNamedBy(`${edition.prefix}_CONFIG_DIR`, workspace);
  const usualFolder = below(configHome(workspace), edition.program);
  return {
    content: text ? [{ ...users(variable), distance: 0, text }] : [],
    namedFile: namedFile ? [namedFile] : [],
    namedFolder: namedFolder ? folderWithItsFiles(namedFolder, edition) : [],
    inHome: hiddenFoldersIn(users(workspace.home), edition),
    usual: [...folderWithItsFiles(users(usualFolder), edition), users(below(usualFolder, "config.json"))],
  };
}

/** Everywhere that commands, skills, agents and plugins come from, strongest first. */
export function configurations(workspace: Workspace, edition: Edition = OPENCODE): Configuration[] {
  const { content, namedFile, namedFolder, inHome, usual } = usersConfigurations(workspace, edition);
  const project = projectRoots(workspace, edition)
    .flatMap((root) => [...hiddenFoldersIn(root, edition), ...jsonFilesIn(root, edition)]);
  return [...content, ...project, ...namedFile, ...namedFolder, ...inHome, ...usual];
}

/** The `configurations` in the order of version 1: every `.opencode` beats every loose file, and the farthest wins. */
export function configurationsOfVersion1(workspace: Workspace): Configuration[] {
  const { content, namedFile, namedFolder, inHome, usual } = usersConfigurations(workspace, OPENCODE);
  const roots = projectRoots(workspace, OPENCODE);
  return [
    ...content,
    ...namedFolder,
    ...inHome,
    ...roots.toReversed().flatMap((root) => hiddenFoldersIn(root, OPENCODE)),
    ...roots.flatMap((root) => jsonFilesIn(root, OPENCODE)),
    ...namedFile,
    ...usual,
  ];
}

/** The text of a JSON configuration, from its file or its variable. Null if there is no such file. */
export function* readConfigurationFile(
  { path, trustScope, text }: Configuration,
  workspace: Workspace,
): Asking<SourceFile | null> {
  return text ? { path, source: path, trustScope, text } : yield* readHostFile(workspace, trustScope, path);
}

/** The same, but a link that needs the project's trust gives null, and asks for no trust. */
function* readWithoutAsking(
  { path, trustScope, text }: Configuration,
  workspace: Workspace,
): Asking<SourceFile | null> {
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
    const file = yield* readWithoutAsking(configuration, workspace);
    return file?.text.includes(requiredText) ? yield* fieldsOfJsonc(file) : null;
  } catch (error) {
    yield* warn(asFailure(error).message);
    return null;
  }
}
