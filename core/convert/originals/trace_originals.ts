// Finds the original of an earlier copy, by reading it again as the call that made the copy did.
import { basename, dirname, isAbsolute, join } from "node:path";
import { asFailure, EXIT, Failure } from "../../base/failure.ts";
import { ancestors, isInside, resolvePath, withSlashes } from "../../base/paths.ts";
import { type Asking, inspect, tryList } from "../../base/questions.ts";
import { type Catalog, everyEntry } from "../../catalog/catalog.ts";
import { type CommandFiles, NO_FILES } from "../../catalog/read/command_files.ts";
import { nameKey } from "../../model/command.ts";
import { type Entry, recordedSource } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import { ignoredAmong } from "../../workspace/git_ignore.ts";
import { isForbiddenShare } from "../../workspace/network_paths.ts";
import { existsAsSpelt, inSavedForm } from "../../workspace/saved_names.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Catalogs } from "../catalogs.ts";
import { type Batch, isPathBatch } from "../copies/copy_comment.ts";
import type { EarlierCopy } from "../copies/earlier_copies.ts";
import { textAt } from "../copies/existing_copy.ts";
import { skillNameFor } from "../names.ts";
import { batchOfPath, originalsAt } from "./originals_at.ts";

/**
 * An earlier copy, and what has become of its original. One that is `away` may well exist for someone else: it is
 * personal, or belongs to a plugin or a submodule that is not here, or is switched off.
 */
export type TracedCopy = EarlierCopy & { readonly originalPath: string } & Trace;

type Trace =
  | { readonly fate: "found"; readonly original: Entry; readonly batch: Batch | null }
  | { readonly fate: "unreadable"; readonly original?: undefined; readonly failure: Failure }
  | { readonly fate: "gone" | "away"; readonly original?: undefined };

/** A file that holds one command. Any other is a configuration file, which may hold many. */
const COMMAND_FILE = /\.(md|toml)$/;

/** The entry that has the copy's name, or a name that is respelt as the copy's. */
function namesakeOf({ entry: { definition: { name } } }: EarlierCopy, entries: readonly Entry[]): Entry | undefined {
  return entries.find(({ definition }) => nameKey(definition.name) === nameKey(name)) ??
    entries.find(({ definition }) => skillNameFor(definition.name) === skillNameFor(name));
}

/** Whether an entry is of the scope and the host that a copy was made from. */
function mayBeOriginal({ generated, trustScope, host }: Entry, { root, record }: EarlierCopy): boolean {
  const from = record?.batch?.from;
  return !generated && (trustScope.kind === "user") === !root && (!from || host.id === from);
}

/** The entries by their path, and also by the source that a copy of each would record. */
function byFile(entries: readonly Entry[]): Map<string, Entry[]> {
  return new Map([...Map.groupBy(entries, recordedSource), ...Map.groupBy(entries, ({ path }) => path)]);
}

function unreadableAt(path: string, files: CommandFiles["unreadable"]): Trace | null {
  const file = files.find((each) => isInside(each.path, path));
  return file ? { fate: "unreadable", failure: file.failure } : null;
}

/** Why nobody can tell whether a file exists, if a folder on the way to it cannot be listed. */
function* whyUnknown(path: string): Asking<Failure | null> {
  for (const folder of ancestors(dirname(path))) {
    if (!(yield* inspect(folder))) continue;
    const listing = yield* tryList(folder);
    return "problem" in listing ? new Failure(`${folder} ${listing.problem}`) : null;
  }
  return null;
}

function* isInSubmodule(path: string, project: string): Asking<boolean> {
  const settings = yield* textAt(join(project, ".gitmodules"));
  for (const [, folder] of settings.matchAll(/^\s*path\s*=\s*(.*\S)/gm)) {
    const top = join(project, folder!);
    if (isInside(top, path) && !(yield* inspect(join(top, ".git")))) return true;
  }
  return false;
}

/** Whether a missing original may be missing only on this machine, or only from the current folder. */
function* mayBeElsewhere({ entry, root, source, record }: EarlierCopy, path: string): Asking<boolean> {
  const { project } = entry.trustScope;
  if (!root) return !isAbsolute(source) && !source.startsWith("~/") && !isPathBatch(record?.batch);
  if (!isInside(project, path) || source.startsWith("~/")) return true;
  const ignored = yield* ignoredAmong(project, [{ real: path, kind: "file" }]);
  return ignored.length > 0 || (yield* isInSubmodule(path, project));
}

/** The paths of those copies whose originals are gone. */
export function abandonedAmong(copies: readonly TracedCopy[]): Set<string> {
  return new Set(copies.filter(({ fate }) => fate === "gone").map(({ entry }) => entry.path));
}

export class OriginalTracer {
  readonly #indexes = new Map<Catalog, ReadonlyMap<string, readonly Entry[]>>();
  readonly #filesByBatch = new Map<string, CommandFiles>();

  constructor(
    private readonly hosts: readonly Host[],
    private readonly catalogs: Catalogs,
    private readonly workspace: Workspace,
  ) {}

  /** The commands at a batch's path. There are none if the path is gone. */
  *filesOf({ of, from }: Batch, { entry }: EarlierCopy): Asking<CommandFiles> {
    const { project } = entry.trustScope;
    const written = resolvePath(project, of, this.workspace.home);
    if (yield* isForbiddenShare(entry.trustScope, written)) return NO_FILES;
    const path = yield* inSavedForm(written);
    const key = `${from} ${path}`;
    if (!this.#filesByBatch.has(key)) {
      const hosts = this.hosts.filter(({ id }) => !from || id === from);
      try {
        this.#filesByBatch.set(
          key,
          hosts.length ? yield* originalsAt([path], hosts, project, this.workspace) : NO_FILES,
        );
      } catch (error) {
        if (asFailure(error).status !== EXIT.usage) throw error;
        this.#filesByBatch.set(key, NO_FILES);
      }
    }
    return this.#filesByBatch.get(key)!;
  }

  *trace(copy: EarlierCopy): Asking<TracedCopy> {
    const { entry, root, source, record } = copy;
    const batch = record?.batch ?? null;
    const { home } = this.workspace;
    const written = resolvePath(entry.trustScope.project, source, home);
    if (yield* isForbiddenShare(entry.trustScope, written)) return { ...copy, originalPath: written, fate: "away" };
    let path = yield* inSavedForm(written);
    // The source of a user's copy is a path from the project that the copy was made in, which may be another.
    if (!root && isPathBatch(batch) && !isAbsolute(source) && !source.startsWith("~/")) {
      const { entries, unreadable } = yield* this.filesOf(batch, copy);
      const file = [...entries, ...unreadable].find((each) =>
        withSlashes(each.path).normalize().endsWith(`/${source.normalize()}`)
      );
      const isThere = yield* inspect(yield* inSavedForm(resolvePath(home, batch.of, home)));
      if (!file) return { ...copy, originalPath: path, fate: isThere ? "gone" : "away" };
      path = file.path;
    }
    const trace = isPathBatch(batch) ? yield* this.#inBatch(copy, batch, path) : yield* this.#inCatalog(copy, path);
    return { ...copy, originalPath: path, ...trace ?? (yield* this.#whyMissing(copy, path)) };
  }

  *#inBatch(copy: EarlierCopy, batch: Batch, path: string): Asking<Trace | null> {
    const { entries, unreadable } = yield* this.filesOf(batch, copy);
    const inFile = entries.filter((entry) => entry.path === path);
    const entry = namesakeOf(copy, inFile) ?? (COMMAND_FILE.test(path) ? inFile[0] : undefined);
    if (entry) return { fate: "found", original: { ...entry, source: copy.source }, batch };
    return unreadableAt(path, unreadable);
  }

  /** The commands in the file that a copy names, by that file's path or by the source that a copy of it records. */
  #entriesInFile(catalog: Catalog, copy: EarlierCopy, path: string): Entry[] {
    const index = this.#indexes.get(catalog) ?? byFile(everyEntry(catalog));
    this.#indexes.set(catalog, index);
    const entries = new Set([...index.get(path) ?? [], ...index.get(copy.source) ?? []]);
    return [...entries].filter((entry) => mayBeOriginal(entry, copy));
  }

  *#inCatalog(copy: EarlierCopy, path: string): Asking<Trace | null> {
    const batch = copy.record?.batch ?? null;
    // Most originals are placed by hand, and for those no plugin need be read.
    const handPlaced = namesakeOf(copy, this.#entriesInFile(yield* this.catalogs.handPlaced(!copy.root), copy, path));
    if (handPlaced) return { fate: "found", original: handPlaced, batch };

    const catalog = yield* this.catalogs.whole();
    const inFile = this.#entriesInFile(catalog, copy, path);
    const namesake = namesakeOf(copy, inFile);
    if (namesake) return { fate: "found", original: namesake, batch };
    const unreadable = unreadableAt(path, catalog.unreadable);
    if (unreadable) return unreadable;
    if (catalog.off.some(({ entry }) => entry.path === path)) return { fate: "away" };
    const byPath = batch ? null : yield* this.#atUnrecordedPath(copy, path);
    if (byPath) return byPath;
    // A skill's name may have changed, and an update moves a plugin to another folder.
    const renamed = COMMAND_FILE.test(path) ? inFile[0] : undefined;
    const inPlugins = everyEntry(catalog).filter((entry) =>
      entry.origin.kind === "plugin" && entry.definition.name.includes(":") && mayBeOriginal(entry, copy)
    );
    const original = renamed ?? (batch?.of === "all" ? undefined : namesakeOf(copy, inPlugins));
    return original ? { fate: "found", original, batch } : null;
  }

  /** An old copy does not say which path was given. A file in a `commands` folder was most likely found by a search. */
  *#atUnrecordedPath(copy: EarlierCopy, path: string): Asking<Trace | null> {
    const { project } = copy.entry.trustScope;
    const commands = ancestors(dirname(path)).find((folder) =>
      basename(folder) === "commands" && !isInside(folder, project)
    );
    for (const given of commands ? [commands, path] : [path]) {
      const batch = batchOfPath(given, null, copy.root && project, this.workspace);
      const trace = yield* this.#inBatch(copy, batch, path);
      if (trace && (!trace.original || namesakeOf(copy, [trace.original]))) return trace;
    }
    return null;
  }

  *#whyMissing(copy: EarlierCopy, path: string): Asking<Trace> {
    const failure = yield* whyUnknown(path);
    if (failure) return { fate: "unreadable", failure };
    const isUnread = COMMAND_FILE.test(path) && (yield* inspect(path))?.kind === "file" && (yield* existsAsSpelt(path));
    return { fate: isUnread || !copy.source || (yield* mayBeElsewhere(copy, path)) ? "away" : "gone" };
  }
}
