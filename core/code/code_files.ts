import { join } from "node:path";
import { type Asking, inspect, isTrusted, list } from "../ask.ts";
import type { Base, Host } from "../host.ts";
import { isHiddenName } from "../paths.ts";
import { showPath, type World } from "../world.ts";
import type { CodeFile } from "./protocol.ts";

export interface CodeFiles {
  /** What may be loaded, in the order to load it. */
  readonly files: readonly CodeFile[];
  /** What waits for a project's trust. */
  readonly withheld: readonly CodeFile[];
}

export function codeFile(host: string, api: CodeFile["api"], path: string, { ground }: Base, world: World): CodeFile {
  return { host, api, path, ground, source: showPath(world, ground, path) };
}

/** What lies directly in a folder, by name, with links followed. */
export function* entriesIn(folder: string): Asking<{ path: string; isFolder: boolean }[]> {
  const entries = [];
  for (const entry of yield* list(folder)) {
    const path = join(folder, entry.name);
    const kind = entry.kind === "link" ? (yield* inspect(path))?.kind : entry.kind;
    const isCode = !isHiddenName(entry.name) && !entry.name.endsWith(".d.ts") && entry.name !== "node_modules";
    if (isCode && (kind === "file" || kind === "folder")) entries.push({ path, isFolder: kind === "folder" });
  }
  return entries;
}

export function* codeFilesOf(hosts: readonly Host[], world: World): Asking<CodeFiles> {
  const [files, withheld]: [CodeFile[], CodeFile[]] = [[], []];
  const trusted = new Map<string, boolean>();
  for (const { code } of hosts) {
    for (const file of code ? yield* code(world) : []) {
      const { scope, owner } = file.ground;
      if (scope === "project" && !trusted.has(owner)) trusted.set(owner, yield* isTrusted(owner));
      (scope === "user" || trusted.get(owner) ? files : withheld).push(file);
    }
  }
  return { files, withheld };
}
