import { dirname, isAbsolute, join } from "node:path";
import { usageError } from "../base/failure.ts";
import { isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect, list } from "../base/questions.ts";
import { catalogOfLoose, readCatalog } from "../catalog/catalog.ts";
import type { CommandFiles } from "../catalog/command_files.ts";
import { readFile } from "../catalog/file_entry.ts";
import { projectMarkers } from "../catalog/nearest_project.ts";
import type { Finding } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import { survey, type Workspace } from "../workspace/workspace.ts";
import { check } from "./check.ts";

export interface Checked {
  readonly findings: readonly Finding[];
  readonly commands: number;
}

/** Checks every command that can be seen from here. */
export function* checkAll(hosts: readonly Host[], workspace: Workspace): Asking<Checked> {
  const catalog = yield* readCatalog(hosts, workspace);
  return { findings: yield* check(catalog, catalog, hosts, workspace), commands: catalog.entries.length };
}

/** A folder, and each below it that has an agent's files of its own. */
function* rootsBelow(top: string, markers: ReadonlySet<string>): Asking<string[]> {
  const [folders, roots] = [[top], [top]];
  for (const folder of folders) {
    const entries = yield* list(folder);
    if (
      folder !== top &&
      entries.some(({ name }) => markers.has(name))
    ) roots.push(folder);
    for (const { name, kind } of entries) {
      if (kind === "folder" && !isHiddenName(name) && name !== "node_modules") folders.push(join(folder, name));
    }
  }
  return roots;
}

/** Files that lie in no host's place. */
function* looseFiles(paths: readonly string[], hosts: readonly Host[], workspace: Workspace): Asking<CommandFiles> {
  const all: CommandFiles[] = [];
  for (const path of paths) all.push(yield* readFile(path, hosts, workspace));
  return { entries: all.flatMap(({ entries }) => entries), unreadable: all.flatMap(({ unreadable }) => unreadable) };
}

/** Checks the commands in a file or below a folder, in this project or another. */
export function* checkPath(path: string, hosts: readonly Host[], workspace: Workspace): Asking<Checked> {
  const found = yield* inspect(path);
  if (!found) throw usageError(`there is no file or folder ${path}`);
  const isFolder = found.kind === "folder";
  const [findings, seen]: [Finding[][], Set<string>] = [[], new Set()];
  let commands = 0;
  for (const cwd of isFolder ? yield* rootsBelow(path, projectMarkers(hosts, workspace)) : [dirname(path)]) {
    const there = yield* survey({ ...workspace, cwd });
    const catalog = yield* readCatalog(hosts, there);
    const isWanted = (each: { path: string }) => isInside(path, each.path) && !seen.has(each.path);
    const own = { entries: catalog.entries.filter(isWanted), unreadable: catalog.unreadable.filter(isWanted) };
    for (const { path } of [...own.entries, ...own.unreadable]) seen.add(path);
    commands += own.entries.length;
    // Another project's files are named from here.
    const project = own.entries.find(({ trustScope }) => trustScope.kind === "project")?.trustScope.project ??
      there.repository;
    const prefix = !project || project === (workspace.repository ?? workspace.cwd)
      ? ""
      : `${relativePath(workspace.cwd, project)}/`;
    const named = ({ at, ...finding }: Finding): Finding => ({
      ...finding,
      at: prefix && !at.file.source.startsWith("~") && !isAbsolute(at.file.source)
        ? { ...at, file: { ...at.file, source: prefix + at.file.source } }
        : at,
    });
    findings.push((yield* check(own, catalog, hosts, there)).map(named));
  }
  if (seen.size) return { findings: findings.flat(), commands };

  const isProject = isInside(path, workspace.cwd) || (yield* inspect(join(path, ".git")));
  const names = isFolder && !isProject
    ? (yield* list(path)).map(({ name }) => name).filter((name) => /\.(md|toml)$/.test(name))
    : [];
  const loose = yield* looseFiles(isFolder ? names.map((name) => join(path, name)) : [path], hosts, workspace);
  return {
    findings: yield* check(loose, catalogOfLoose(loose), hosts, workspace),
    commands: loose.entries.length,
  };
}
