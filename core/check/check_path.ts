import { dirname, isAbsolute, join } from "node:path";
import { type Asking, inspect, list } from "../ask.ts";
import { readCatalog } from "../catalog/catalog.ts";
import type { Findings } from "../catalog/entry.ts";
import { readFile } from "../catalog/file_entry.ts";
import { wrongCall } from "../failure.ts";
import { HOST_FOLDERS } from "../guard.ts";
import type { Host } from "../host.ts";
import { isHiddenName, isInside, relativePath } from "../paths.ts";
import { survey, type World } from "../world.ts";
import { check } from "./check.ts";
import type { Finding } from "./finding.ts";

export interface Checked {
  readonly findings: readonly Finding[];
  readonly commands: number;
}

/** Checks every command that can be seen from here. */
export function* checkAll(hosts: readonly Host[], world: World): Asking<Checked> {
  const catalog = yield* readCatalog(hosts, world);
  return { findings: yield* check(catalog, catalog, hosts, world), commands: catalog.entries.length };
}

/** A folder, and each below it that has an agent's files of its own. */
function* rootsBelow(top: string): Asking<string[]> {
  const [folders, roots] = [[top], [top]];
  for (const folder of folders) {
    const entries = yield* list(folder);
    if (
      folder !== top &&
      entries.some(({ name }) => HOST_FOLDERS.has(name) || /^(opencode\.jsonc?|forge\.yaml)$/.test(name))
    ) roots.push(folder);
    for (const { name, kind } of entries) {
      if (kind === "folder" && !isHiddenName(name) && name !== "node_modules") folders.push(join(folder, name));
    }
  }
  return roots;
}

/** Files that lie in no host's place. */
function* looseFiles(paths: readonly string[], hosts: readonly Host[], world: World): Asking<Findings> {
  const all: Findings[] = [];
  for (const path of paths) all.push(yield* readFile(path, hosts, world));
  return { entries: all.flatMap(({ entries }) => entries), unreadable: all.flatMap(({ unreadable }) => unreadable) };
}

/** Checks the commands in a file or below a folder, in this project or another. */
export function* checkPath(path: string, hosts: readonly Host[], world: World): Asking<Checked> {
  const found = yield* inspect(path);
  if (!found) throw wrongCall(`there is no file or folder ${path}`);
  const isFolder = found.kind === "folder";
  const [findings, seen]: [Finding[][], Set<string>] = [[], new Set()];
  let commands = 0;
  for (const cwd of isFolder ? yield* rootsBelow(path) : [dirname(path)]) {
    const there = yield* survey({ ...world, cwd });
    const catalog = yield* readCatalog(hosts, there);
    const isWanted = (each: { path: string }) => isInside(path, each.path) && !seen.has(each.path);
    const own = { entries: catalog.entries.filter(isWanted), unreadable: catalog.unreadable.filter(isWanted) };
    for (const { path } of [...own.entries, ...own.unreadable]) seen.add(path);
    commands += own.entries.length;
    // Another project's files are named from here.
    const project = own.entries.find(({ ground }) => ground.scope === "project")?.ground.project ?? there.repository;
    const prefix = !project || project === (world.repository ?? world.cwd)
      ? ""
      : `${relativePath(world.cwd, project)}/`;
    const named = ({ at, ...finding }: Finding): Finding => ({
      ...finding,
      at: prefix && !at.file.source.startsWith("~") && !isAbsolute(at.file.source)
        ? { ...at, file: { ...at.file, source: prefix + at.file.source } }
        : at,
    });
    findings.push((yield* check(own, catalog, hosts, there)).map(named));
  }
  if (seen.size) return { findings: findings.flat(), commands };

  const isProject = isInside(path, world.cwd) || (yield* inspect(join(path, ".git")));
  const names = isFolder && !isProject
    ? (yield* list(path)).map(({ name }) => name).filter((name) => /\.(md|toml)$/.test(name))
    : [];
  const loose = yield* looseFiles(isFolder ? names.map((name) => join(path, name)) : [path], hosts, world);
  return { findings: yield* check(loose, { winners: new Map() }, hosts, world), commands: loose.entries.length };
}
