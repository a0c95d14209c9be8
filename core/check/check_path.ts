// Decides which commands a call of `slash check` covers.
import { dirname, isAbsolute, join } from "node:path";
import { usageError } from "../base/failure.ts";
import { isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect, list } from "../base/questions.ts";
import { catalogOfLoose, readCatalog } from "../catalog/catalog.ts";
import { type CommandFiles, joinFiles } from "../catalog/command_files.ts";
import { readFileEntries } from "../catalog/file_entry.ts";
import { projectMarkers } from "../catalog/nearest_project.ts";
import type { Entry } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import { findWorkspace, type Workspace } from "../workspace/workspace.ts";
import { check } from "./check.ts";

export interface CheckReport {
  readonly findings: readonly Finding[];
  /** How many commands were checked. */
  readonly commands: number;
}

const COMMAND_FILE_SUFFIX = /\.(md|toml)$/;

/** Checks every hand-placed command that can be seen from the current folder. What is installed is someone else's. */
export function* checkAll(hosts: readonly Host[], workspace: Workspace): Asking<CheckReport> {
  const catalog = yield* readCatalog(hosts, workspace);
  const entries = catalog.entries.filter(({ origin }) => origin.kind === "hand-placed");
  const unreadable = catalog.unreadable.filter(({ origin }) => origin.kind === "hand-placed");
  const findings = yield* check({ entries, unreadable }, catalog, hosts, workspace);
  return { findings, commands: entries.length };
}

/** The folder `top`, and each folder below it that holds one of the names that mark a project. */
function* projectRootsBelow(top: string, markers: ReadonlySet<string>): Asking<string[]> {
  const roots = [top];
  const queue = [top];
  for (const folder of queue) {
    const entries = yield* list(folder);
    if (folder !== top && entries.some(({ name }) => markers.has(name))) roots.push(folder);
    for (const { name, kind } of entries) {
      if (kind === "folder" && !isHiddenName(name) && name !== "node_modules") queue.push(join(folder, name));
    }
  }
  return roots;
}

/** A file's name is relative to its own project. For another project than the user is in, this is the way there. */
function prefixOfProject(entries: readonly Entry[], searched: Workspace, current: Workspace): string {
  const projectEntry = entries.find(({ trustScope }) => trustScope.kind === "project");
  const project = projectEntry?.trustScope.project ?? searched.repository;
  if (!project || project === (current.repository ?? current.cwd)) return "";
  return `${relativePath(current.cwd, project)}/`;
}

function withFilePrefix(finding: Finding, prefix: string): Finding {
  const { file } = finding.at;
  if (!prefix || file.source.startsWith("~") || isAbsolute(file.source)) return finding;
  return { ...finding, at: { ...finding.at, file: { ...file, source: prefix + file.source } } };
}

/** Checks what the hosts find at or below `path` when they start in each of `roots`. Null if they find nothing. */
function* checkFromRoots(
  path: string,
  roots: readonly string[],
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<CheckReport | null> {
  // A nested project also sees the commands of the folders above it, and those must be checked only once.
  const seen = new Set<string>();
  const isWanted = (file: { path: string }) => isInside(path, file.path) && !seen.has(file.path);
  const findings: Finding[][] = [];
  let commands = 0;
  for (const cwd of roots) {
    const searched = yield* findWorkspace({ ...workspace, cwd });
    const catalog = yield* readCatalog(hosts, searched);
    const entries = catalog.entries.filter(isWanted);
    const unreadable = catalog.unreadable.filter(isWanted);
    for (const file of [...entries, ...unreadable]) seen.add(file.path);
    commands += entries.length;

    const found = yield* check({ entries, unreadable }, catalog, hosts, searched);
    const prefix = prefixOfProject(entries, searched, workspace);
    findings.push(found.map((finding) => withFilePrefix(finding, prefix)));
  }
  return seen.size ? { findings: findings.flat(), commands } : null;
}

/** The files in a folder that may be commands. A project's own Markdown and TOML files are not taken for any. */
function* looseFilesIn(folder: string, workspace: Workspace): Asking<string[]> {
  const isProject = isInside(folder, workspace.cwd) || (yield* inspect(join(folder, ".git")));
  if (isProject) return [];
  const entries = yield* list(folder);
  return entries.filter(({ name }) => COMMAND_FILE_SUFFIX.test(name)).map(({ name }) => join(folder, name));
}

/** Checks files that lie where no host looks for commands. */
function* checkLooseFiles(paths: readonly string[], hosts: readonly Host[], workspace: Workspace): Asking<CheckReport> {
  const files: CommandFiles[] = [];
  for (const path of paths) files.push(yield* readFileEntries(path, hosts, workspace));
  const catalog = catalogOfLoose(joinFiles(files));
  const findings = yield* check(catalog, catalog, hosts, workspace);
  return { findings, commands: catalog.entries.length };
}

/** Checks the commands in a file or below a folder, in this project or another. */
export function* checkPath(path: string, hosts: readonly Host[], workspace: Workspace): Asking<CheckReport> {
  const info = yield* inspect(path);
  if (!info) throw usageError(`there is no file or folder ${path}`);
  const isFolder = info.kind === "folder";

  const roots = isFolder ? yield* projectRootsBelow(path, projectMarkers(hosts, workspace)) : [dirname(path)];
  const report = yield* checkFromRoots(path, roots, hosts, workspace);
  if (report) return report;

  const looseFiles = isFolder ? yield* looseFilesIn(path, workspace) : [path];
  return yield* checkLooseFiles(looseFiles, hosts, workspace);
}
