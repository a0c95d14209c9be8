// Decides which commands a call of `slash check` covers.
import { dirname, isAbsolute, join } from "node:path";
import { usageError } from "../base/failure.ts";
import { isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { type Catalog, catalogOfLoose, readCatalog } from "../catalog/catalog.ts";
import { type CommandFiles, joinFiles } from "../catalog/command_files.ts";
import { type HostPlace, nameIn, readFileEntries } from "../catalog/file_entry.ts";
import { nearestProject, projectMarkers } from "../catalog/nearest_project.ts";
import { readCandidate } from "../catalog/read_candidate.ts";
import { placesOf, readPlace } from "../catalog/read_place.ts";
import type { Entry } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import { holds } from "../model/place.ts";
import { findWorkspace, projectScope, trustBoundary, type Workspace } from "../workspace/workspace.ts";
import { check } from "./check.ts";
import { findPlugins, overlap } from "../collection/find_plugins.ts";
import { type FolderTree, listTree, treeOfFile } from "../collection/folder_tree.ts";
import { readLooseFiles } from "../collection/loose_files.ts";
import { CheckReport } from "./report.ts";
import type { Search } from "../collection/search.ts";
import { checkStraySkills, holdsSkills } from "./stray_skills.ts";

/** What stays the same for all the searches of one call. */
interface Run {
  /** The hosts whose files are checked. */
  readonly hosts: readonly Host[];
  /** Those and the hosts that `--from` left out, whose syntax may still have slipped into a file. */
  readonly knownHosts: readonly Host[];
  readonly workspace: Workspace;
  readonly report: CheckReport;
}

type FileFilter = (file: Pick<Entry, "path" | "origin">) => boolean;

const isHandPlaced: FileFilter = ({ origin }) => origin.kind === "hand-placed";

/** A file's name is relative to its own project. For another project than the user is in, this adds the way there. */
function seenFromHere(
  findings: readonly Finding[],
  project: string | null,
  { repository, cwd }: Workspace,
): readonly Finding[] {
  if (!project || project === (repository ?? cwd)) return findings;
  const prefix = `${relativePath(cwd, project)}/`;
  const renamed = new Map<Finding["at"]["file"], Finding["at"]["file"]>();
  return findings.map((finding) => {
    const { file } = finding.at;
    if (file.source.startsWith("~") || isAbsolute(file.source)) return finding;
    const shown = renamed.get(file) ?? { ...file, source: prefix + file.source };
    renamed.set(file, shown);
    return { ...finding, at: { ...finding.at, file: shown } };
  });
}

function placesFrom(workspace: Workspace, hosts: readonly Host[]): HostPlace[] {
  return hosts.flatMap((host) => placesOf(host, workspace).map((place) => ({ host, place })));
}

/** A catalog lists a file that links share under only one of its paths, and the wanted path may be another. */
function wantedEntries({ entries, sameFile }: Catalog, isWanted: FileFilter): Entry[] {
  return entries.flatMap((entry) => isWanted(entry) ? entry : sameFile.get(entry)?.find(isWanted) ?? []);
}

/** Checks the wanted files of a catalog that have not been checked yet. `there` is where the catalog was read. */
function* checkCatalog(
  catalog: Catalog,
  isWanted: FileFilter,
  there: Workspace,
  { hosts, knownHosts, report }: Run,
): Asking<Finding[]> {
  const entries = report.claim(wantedEntries(catalog, isWanted));
  const unreadable = catalog.unreadable.filter(isWanted);
  for (const { path } of unreadable) report.addFile(path);
  return yield* check({ entries, unreadable }, catalog, hosts, knownHosts, there);
}

/** Checks files that no host has together in one menu, and that are therefore no rivals for a name. */
function checkFiles(files: CommandFiles, there: Workspace, run: Run): Asking<Finding[]> {
  return checkCatalog(catalogOfLoose(files), () => true, there, run);
}

/** Checks what the hosts find in their own folders when they start in `cwd`. Returns those folders. */
function* checkFromRoot(cwd: string, isWanted: FileFilter, run: Run): Asking<HostPlace[]> {
  const there = yield* findWorkspace({ ...run.workspace, cwd });
  const catalog = yield* readCatalog(run.hosts, there);
  const inProject = wantedEntries(catalog, isWanted).find(({ trustScope }) => trustScope.kind === "project");
  const project = inProject?.trustScope.project ?? there.repository ?? cwd;
  const findings = yield* checkCatalog(catalog, isWanted, there, run);
  run.report.add(seenFromHere(findings, project, run.workspace));
  return placesFrom(there, run.hosts);
}

/** Reads as much of a plugin's place as lies at the searched path. */
export function* readSearchedPart({ host, place }: HostPlace, search: Search): Asking<CommandFiles> {
  const site = { host, place, workspace: search.workspace };
  if (isInside(search.path, place.path)) return yield* readPlace(site);
  const parts: CommandFiles[] = [];
  for (const path of search.tree.files.filter((file) => holds(place, file))) {
    const found = yield* inspect(path);
    if (found) parts.push(yield* readCandidate({ ...found, path, name: nameIn(place, path) }, site));
  }
  return joinFiles(parts);
}

export function* startSearch(
  path: string,
  tree: FolderTree,
  { hosts, workspace: here, report }: Omit<Run, "knownHosts">,
): Asking<Search> {
  const top = tree.folders[0]?.path ?? path;
  const workspace = yield* findWorkspace({ ...here, cwd: top });
  const isBelowHere = isInside(here.cwd, top) && !isInside(here.cwd, here.home);
  const root = trustBoundary(workspace) ?? (isBelowHere ? here.cwd : top);
  return { path, tree, hosts, workspace, report, trustScope: projectScope(workspace, root) };
}

/** Checks all that lies in a tree: in the hosts' folders, in plugins, and loose. The first to read a file has it. */
function* checkTree(path: string, tree: FolderTree, isWanted: FileFilter, run: Run): Asking<void> {
  const markers = [...projectMarkers(run.hosts, run.workspace)];
  const places: HostPlace[] = [];
  for (const [index, folder] of tree.folders.entries()) {
    const isRoot = index === 0 || (!folder.isHidden && markers.some((name) => folder.names.has(name)));
    if (isRoot) places.push(...yield* checkFromRoot(folder.path, isWanted, run));
  }

  const search = yield* startSearch(path, tree, run);
  const plugins = yield* findPlugins(search);
  const findings = [plugins.findings];
  for (const each of plugins.places.filter(({ place }) => overlap(path, place.path))) {
    findings.push(yield* checkFiles(yield* readSearchedPart(each, search), search.workspace, run));
  }
  findings.push(yield* checkFiles(yield* readLooseFiles(search), search.workspace, run));
  findings.push(yield* checkStraySkills(tree.files, places.concat(plugins.places), search));
  run.report.add(seenFromHere(findings.flat(), search.trustScope.project, run.workspace));
}

/** Looks for stray skills in the user's own folders. */
function* checkUsersSkillFolders(run: Run): Asking<void> {
  const places = placesFrom(run.workspace, run.hosts).filter(({ place }) => place.trustScope.kind === "user");
  for (const { place: { path, trustScope } } of places.filter(holdsSkills)) {
    const tree = yield* listTree(path);
    run.report.add(yield* checkStraySkills(tree.files, places, { ...run, path, tree, trustScope }));
  }
}

/** Checks this project and the user's hand-placed commands. What is installed is someone else's, and must be asked for. */
export function* checkAll(
  hosts: readonly Host[],
  workspace: Workspace,
  withInstalled = false,
  knownHosts = hosts,
): Asking<CheckReport> {
  const run = { hosts, knownHosts, workspace, report: new CheckReport() };
  const catalog = yield* readCatalog(hosts, workspace);
  run.report.add(yield* checkCatalog(catalog, withInstalled ? () => true : isHandPlaced, workspace, run));
  yield* checkUsersSkillFolders(run);

  const project = yield* nearestProject(hosts, workspace);
  // The home folder is no project, and holds far too much to search.
  if (isInside(project, workspace.home)) return run.report;
  const tree = yield* listTree(project, workspace);
  yield* checkTree(project, tree, (file) => isHandPlaced(file) && isInside(project, file.path), run);
  return run.report;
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
): Asking<CheckReport> {
  const run = { hosts, knownHosts, workspace, report: new CheckReport() };
  for (const path of paths) {
    const info = yield* inspect(path);
    if (!info) throw usageError(`there is no file or folder ${path}`);
    const tree = info.kind === "folder" ? yield* listTree(path) : treeOfFile(path);
    const filesBefore = run.report.files;
    yield* checkTree(path, tree, (file) => isInside(path, file.path), run);
    if (run.report.files > filesBefore || run.report.covers(info.real)) continue;

    for (const file of yield* namedFiles(path, tree, workspace)) {
      run.report.add(yield* checkFiles(yield* readFileEntries(file, hosts, workspace), workspace, run));
    }
  }
  return run.report;
}
