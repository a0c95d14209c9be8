// A link can make one file a command of several hosts. Lowering its `$1` for one would break it for the others.
import { silently } from "../../base/or_warn.ts";
import { type Asking, inspect, warn } from "../../base/questions.ts";
import { isSourceFile, type SourceFile } from "../../base/source.ts";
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

/** Keeps `--fix` from lowering the numbers in a file that is also a command of a host which does not count from zero. */
export class SharedCommands {
  /** For the root of each project, such hosts by the identities of their commands' files. */
  readonly #readersByRoot = new Map<string, ReadonlyMap<string, Host>>();

  /** `hosts` must be all the hosts, since one that `--from` leaves out of the check still reads the file. */
  constructor(private readonly hosts: readonly Host[], private readonly workspace: Workspace) {}

  /** The same findings, less the edits that would break a file for another host. Each such file gives a warning. */
  *withoutHarmfulEdits(findings: readonly Finding[]): Asking<Finding[]> {
    const result: Finding[] = [];
    for (const finding of findings) {
      const { rule, edits, at: { file } } = finding;
      const lowersNumbers = rule === countsFromOne.id && edits !== undefined && isSourceFile(file);
      const other = lowersNumbers ? yield* this.#otherReaderOf(file) : undefined;
      if (other) yield* warn(`${file.source} is a command of ${other.title} too, so its numbers are not lowered`);
      result.push(other ? { ...finding, edits: undefined } : finding);
    }
    return result;
  }

  *#otherReaderOf({ path, trustScope: { root } }: SourceFile): Asking<Host | undefined> {
    const readers = this.#readersByRoot.get(root) ?? (yield* this.#findReaders(root));
    this.#readersByRoot.set(root, readers);
    return readers.get(yield* identityOf(path));
  }

  *#findReaders(root: string): Asking<Map<string, Host>> {
    const there = yield* findWorkspace({ ...this.workspace, cwd: root });
    const catalog = yield* silently(readCatalog(this.hosts, there));
    // Skills have one syntax, whichever host has them.
    const commands = everyEntry(catalog).filter(({ definition, host }) => !definition.isSkill && !countsFromZero(host));
    const readers = new Map<string, Host>();
    for (const { path, host } of commands) readers.set(yield* identityOf(path), host);
    return readers;
  }
}
