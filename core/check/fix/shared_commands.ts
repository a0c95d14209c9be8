// A link can make one file a command of several hosts. Lowering its `$1` for one would break it for the others.
import { memoized } from "../../base/collect.ts";
import { silently } from "../../base/or_warn.ts";
import { type Asking, inspect, warn } from "../../base/questions.ts";
import { isSourceFile } from "../../base/source.ts";
import { everyEntry, readCatalog } from "../../catalog/catalog.ts";
import type { Finding } from "../../model/finding.ts";
import type { Host } from "../../model/host.ts";
import { findWorkspace, type Workspace } from "../../workspace/workspace.ts";
import { countsFromOne, countsFromZero } from "../rules/counts_from_one.ts";

/** A text that is the same for all the paths of one file, whether symbolic or hard links make them. */
function* identityOf(path: string): Asking<string> {
  const found = yield* inspect(path);
  return found?.inode ?? found?.real ?? path;
}

/** In the project at `root`, the hosts that do not count from zero, by the identities of their commands' files. */
function* findReaders(root: string, hosts: readonly Host[], workspace: Workspace): Asking<Map<string, Host>> {
  const there = yield* findWorkspace({ ...workspace, cwd: root });
  const catalog = yield* silently(readCatalog(hosts, there));
  // Skills have one syntax, whichever host has them.
  const commands = everyEntry(catalog).filter(({ definition, host }) => !definition.isSkill && !countsFromZero(host));
  const readers = new Map<string, Host>();
  for (const { path, host } of commands) readers.set(yield* identityOf(path), host);
  return readers;
}

/**
 * Makes a step that takes a finding's edits away, with a warning, if they would break the file for another host.
 * `hosts` must be all the hosts, since one that `--from` leaves out of the check still reads the file.
 */
export function sharedCommandGuard(
  hosts: readonly Host[],
  workspace: Workspace,
): (finding: Finding) => Asking<Finding> {
  const readersIn = memoized((root: string) => findReaders(root, hosts, workspace));
  return function* (finding) {
    const { rule, edits, at: { file } } = finding;
    if (rule !== countsFromOne.id || !edits || !isSourceFile(file)) return finding;
    const readers = yield* readersIn(file.trustScope.root);
    const other = readers.get(yield* identityOf(file.path));
    if (!other) return finding;
    yield* warn(`${file.source} is a command of ${other.title} too, so its numbers are not lowered`);
    return { ...finding, edits: undefined };
  };
}
