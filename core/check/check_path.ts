// Decides which commands a call of `slash check` covers.
import { dirname, isAbsolute, join } from "node:path";
import { collect } from "../base/collect.ts";
import { usageError } from "../base/failure.ts";
import { isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { isSourceFile, type SourceText } from "../base/source.ts";
import { type Catalog, catalogOfLoose, readCatalog, readCatalogWith } from "../catalog/catalog.ts";
import type { CommandFiles } from "../catalog/read/command_files.ts";
import { type HostPlace, readFileEntries } from "../catalog/read/file_entry.ts";
import { nearestProject } from "../catalog/nearest_project.ts";
import { placesOf } from "../catalog/read/read_place.ts";
import { ClaimedFiles } from "../collection/claimed_files.ts";
import { findPlugins } from "../collection/find_plugins.ts";
import { type FolderTree, listTree, treeOfFile } from "../collection/folder_tree.ts";
import { readLooseFiles } from "../collection/loose_files.ts";
import { notingUnlisted, projectRoots, startSearch } from "../collection/search.ts";
import type { Entry } from "../model/entry.ts";
import { type Finding, findingsOf } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import { findWorkspace, projectScope, showPath, type Workspace } from "../workspace/workspace.ts";
import { check, checkManifest, type CheckScope } from "./check.ts";
import { checkAroundPlaces, checkHostFiles, checkManifestsByHost } from "./host_files.ts";
import { checkSavedFolderLinks } from "./rules/saved_link.ts";
import { unreadable as unreadableRule } from "./rules/unreadable.ts";
import { checkStraySkills, holdsSkills } from "./stray_skills.ts";

/** One call of `check`: what it covers, and what its searches have read and found so far. */
export interface CheckRun extends CheckScope {
  readonly claimed: ClaimedFiles;
  readonly findings: Finding[];
  /** The checked files that `slash convert` wrote in a host's folder. */
  readonly copies: Entry[];
  /** The catalog of the current folder, if the run starts with that. */
  readonly catalog?: Catalog;
}

type FileFilter = (file: Pick<Entry, "path" | "origin"> & Partial<Pick<Entry, "definition">>) => boolean;

const isHandPlaced: FileFilter = ({ origin, definition }) => origin.kind === "hand-placed" && !definition?.isBuiltIn;

/** A file's name starts from the file's own project. If the user is in another, this puts the way there before the name. */
function namedFromHere(file: SourceText, { repository, cwd }: Workspace, usualProject?: string): SourceText {
  const project = isSourceFile(file) ? file.trustScope.project : usualProject;
  if (!project || project === repository || project === cwd) return file;
  if (file.source.startsWith("~") || isAbsolute(file.source)) return file;
  return { ...file, source: `${relativePath(cwd, project)}/${file.source}` };
}

/** Adds findings to the run. `project` is that of the texts that do not know their own. */
export function addFindings(findings: readonly Finding[], run: CheckRun, project?: string): void {
  const renamed = new Map<SourceText, SourceText>();
  for (const finding of findings) {
    const { file } = finding.at;
    const shown = renamed.get(file) ?? namedFromHere(file, run.workspace, project);
    renamed.set(file, shown);
    run.findings.push({ ...finding, at: { ...finding.at, file: shown } });
  }
}

function placesFrom(workspace: Workspace, hosts: readonly Host[]): HostPlace[] {
  return hosts.flatMap((host) => placesOf(host, workspace).map((place) => ({ host, place })));
}

/** A catalog lists a file that links share under only one of its paths, and the wanted path may be another. */
function wantedEntries({ entries, sameFile }: Catalog, isWanted: FileFilter): Entry[] {
  return entries.flatMap((entry) => isWanted(entry) ? entry : sameFile.get(entry)?.find(isWanted) ?? []);
}

/** Checks the wanted files of a catalog that have not been checked yet. `there` is where the catalog was read. */
function* checkCatalog(catalog: Catalog, isWanted: FileFilter, there: Workspace, run: CheckRun): Asking<Finding[]> {
  const entries = run.claimed.claim(wantedEntries(catalog, isWanted));
  run.copies.push(...entries.filter(({ generated }) => generated));
  const unreadable = catalog.unreadable.filter(isWanted);
  for (const { path } of unreadable) run.claimed.paths.add(path);
  return yield* check({ entries, unreadable }, catalog, { ...run, workspace: there });
}

/** Checks files that no host has together in one menu, and that are therefore no rivals for a name. */
function checkFiles(files: CommandFiles, there: Workspace, run: CheckRun): Asking<Finding[]> {
  return checkCatalog(catalogOfLoose(files), () => true, there, run);
}

/** The commands that the hosts find when they start in one of a search's folders. */
function* catalogAt(there: Workspace, { hosts, workspace, catalog }: CheckRun): Asking<Catalog> {
  if (!catalog) return yield* readCatalog(hosts, there);
  if (there.cwd === workspace.cwd) return catalog;
  // Only hand-placed commands are left to check, and the user's plugins shadow none. A repository may have many folders.
  const isUsersPlugin = ({ origin, trustScope }: Place) => origin?.kind === "plugin" && trustScope.kind === "user";
  return yield* readCatalogWith((place) => !place.off && !isUsersPlugin(place), hosts, there);
}

/** Checks what the hosts find in their own folders when they start in `cwd`. Returns those folders. */
function* checkFromRoot(cwd: string, isWanted: FileFilter, run: CheckRun): Asking<HostPlace[]> {
  const there = yield* findWorkspace({ ...run.workspace, cwd });
  const catalog = yield* catalogAt(there, run);
  const findings = yield* checkCatalog(catalog, isWanted, there, run);
  addFindings(findings, run, there.repository ?? cwd);
  return placesFrom(there, run.hosts);
}

/** Checks all that lies in a tree: in the hosts' folders, in plugins, and loose. */
function* checkTree(path: string, tree: FolderTree, isWanted: FileFilter, run: CheckRun): Asking<void> {
  const search = yield* startSearch({ ...run, path, tree });
  const places = yield* collect(projectRoots(search), (root) => checkFromRoot(root, isWanted, run));

  const plugins = yield* findPlugins(search);
  const findings = [
    ...yield* collect(plugins.manifests, checkManifest),
    ...yield* checkManifestsByHost(plugins.manifests, run.hosts),
    ...yield* collect(plugins.files, (files) => checkFiles(files, search.workspace, run)),
    ...yield* checkFiles(yield* readLooseFiles(search), search.workspace, run),
    ...yield* checkStraySkills(places.concat(plugins.places), search),
    ...yield* checkHostFiles(tree.files, places, search),
    ...yield* checkSavedFolderLinks(places.concat(plugins.places), search),
  ];
  addFindings(findings, run, search.trustScope.project);
}

/** Looks for stray skills and commands, and faulty agents, in the user's own folders. */
function* checkUsersSkillFolders(run: CheckRun): Asking<void> {
  const places = placesFrom(run.workspace, run.hosts).filter(({ place }) => place.trustScope.kind === "user");
  addFindings(yield* checkAroundPlaces(places, run), run);
  for (const { place: { path, trustScope } } of places.filter(holdsSkills)) {
    const tree = yield* listTree(path);
    addFindings(yield* checkStraySkills(places, { ...run, path, tree, trustScope }), run);
  }
}

/** Checks this project and the user's hand-placed commands. What is installed is someone else's, and must be asked for. */
export function* checkAll(
  hosts: readonly Host[],
  workspace: Workspace,
  withInstalled = false,
  knownHosts = hosts,
): Asking<CheckRun> {
  const catalog = yield* readCatalog(hosts, workspace);
  const run = { hosts, knownHosts, workspace, claimed: new ClaimedFiles(), findings: [], copies: [], catalog };
  addFindings(yield* checkCatalog(catalog, withInstalled ? () => true : isHandPlaced, workspace, run), run);
  yield* checkUsersSkillFolders(run);

  const project = yield* nearestProject(hosts, workspace);
  // The home folder is no project, and holds far too much to search.
  if (isInside(project, workspace.home)) return run;
  const tree = yield* listTree(project, workspace);
  yield* checkTree(project, tree, (file) => isHandPlaced(file) && isInside(project, file.path), run);
  return run;
}

/** The files that are taken for commands only because the user named them, or the folder that they lie in. */
function* namedFiles(path: string, { files }: FolderTree, workspace: Workspace): Asking<string[]> {
  if (files.includes(path)) return [path];
  const isProject = isInside(path, workspace.cwd) || (yield* inspect(join(path, ".git")));
  return isProject ? [] : files.filter((file) => dirname(file) === path);
}

/** Checks the commands in these files and below these folders, in this project or another. */
export function* checkPaths(
  paths: readonly string[],
  hosts: readonly Host[],
  workspace: Workspace,
  knownHosts = hosts,
): Asking<CheckRun> {
  const run: CheckRun = { hosts, knownHosts, workspace, claimed: new ClaimedFiles(), findings: [], copies: [] };
  for (const path of paths) {
    const info = yield* inspect(path);
    if (!info) throw usageError(`there is no file or folder ${path}`);
    const tree = info.kind === "folder" ? yield* listTree(path) : treeOfFile(path);
    const filesBefore = run.claimed.paths.size;
    yield* checkTree(path, tree, (file) => isInside(path, file.path), run);
    if (run.claimed.paths.size > filesBefore || run.claimed.covers(info.real)) continue;

    for (const file of yield* namedFiles(path, tree, workspace)) {
      addFindings(yield* checkFiles(yield* readFileEntries(file, hosts, workspace), workspace, run), run);
    }
  }
  return run;
}

/** Runs a check, and adds an error to its findings for each folder that any of its searches could not list. */
export function* withUnlistedFolders(checking: Asking<CheckRun>, workspace: Workspace): Asking<CheckRun> {
  const problems = new Map<string, string>();
  const result = yield* notingUnlisted(checking, problems);
  for (const [folder, problem] of problems) {
    const source = showPath(workspace, projectScope(workspace, workspace.cwd), folder) || ".";
    const at = { file: { source, text: "" }, offset: 0 };
    const fix = "make it readable; until then nothing in it is checked";
    result.findings.push(...findingsOf(unreadableRule, [{ at, message: `this folder ${problem}`, fix }]));
  }
  return result;
}
