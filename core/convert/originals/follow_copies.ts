// Chooses what `slash convert` converts when it is given no words: what the calls that made the copies would take now.
import { memoized } from "../../base/collect.ts";
import type { Asking } from "../../base/questions.ts";
import { readCatalog } from "../../catalog/catalog.ts";
import type { Entry } from "../../model/entry.ts";
import { pluginNameOf } from "../../model/origin.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { CommandToCopy, Conversion, Copy } from "../conversion.ts";
import {
  type Batch,
  firstCommentLine,
  isLiveKind,
  isOpenBatch,
  isPathBatch,
  originalIn,
  readCopyRecord,
} from "../copies/copy_comment.ts";
import { writtenText } from "../copies/earlier_copies.ts";
import { CopyPlanner } from "../copy_planner.ts";
import { entriesToConvert, hostsToName, keyOf, originalsInUse, sourceHosts } from "./choose_originals.ts";
import { areAllIgnored } from "./is_personal.ts";
import { abandonedAmong, type OriginalTracer, type TracedCopy } from "./trace_originals.ts";

const ALL: Batch = { of: "all", from: null };
const NAMED: Batch = { of: "name", from: null };

/** Whether a new copy differs from an earlier one in nothing but the command's name. */
function isRenamed(earlier: TracedCopy, copy: Copy): boolean {
  const names = [earlier.entry.definition.name, copy.newName, copy.name].sort((a, b) => b.length - a.length);
  const withoutNames = (text: string) =>
    names.reduce((rest, name) => rest.replaceAll(name, ""), text.replace(firstCommentLine(originalIn(text)), ""));
  return withoutNames(earlier.rest) === withoutNames(readCopyRecord(copy.text).rest);
}

export class CopyFollower {
  /** By `keyOf`. */
  readonly #commands = new Map<string, CommandToCopy>();
  /** The commands of the plugins, by the host of `--from`. */
  readonly #inPlugins = memoized((from: string | null) => this.#readPlugins(from));

  constructor(
    private readonly conversion: Conversion,
    private readonly copies: readonly TracedCopy[],
    private readonly tracer: OriginalTracer,
    private readonly workspace: Workspace,
  ) {}

  *commands(): Asking<CommandToCopy[]> {
    for (const copy of this.copies) {
      if (copy.fate !== "found") continue;
      const { original: entry, root, batch, record } = copy;
      this.#add({ entry, root, isNamed: false, batch: batch ?? NAMED, earlierKind: record?.kind ?? "unknown" });
    }
    const gone = this.copies.filter(({ fate }) => fate === "gone");
    const alike = Map.groupBy(gone, ({ root, record }) => JSON.stringify([root, record?.batch, record?.kind]));
    for (const copies of alike.values()) yield* this.#followRenames(copies);
    yield* this.#guessOldBatch();
    yield* this.#addNewCommands();
    return [...this.#commands.values()].filter(({ entry }) =>
      this.conversion.from.some(({ id }) => id === entry.host.id)
    );
  }

  #add(command: CommandToCopy): void {
    if (!this.#commands.has(keyOf(command.entry))) this.#commands.set(keyOf(command.entry), command);
  }

  /** The commands that a batch takes now, and that have no copy. Of a batch of names, that is any command. */
  *#withoutCopy(batch: Batch, copy: TracedCopy): Asking<CommandToCopy[]> {
    const entries = yield* this.#entriesOf(batch, copy);
    const fresh = entries.filter((entry) => !this.#commands.has(keyOf(entry)));
    return fresh.map((entry) => ({ entry, root: copy.root, isNamed: false, batch, isOptional: true }));
  }

  *#entriesOf(batch: Batch, copy: TracedCopy): Asking<readonly Entry[]> {
    if (batch.plugin) return yield* this.#ofPlugin(batch, copy.root);
    if (isPathBatch(batch)) return (yield* this.tracer.filesOf(batch, copy)).entries;
    return yield* this.#handPlaced(batch, copy.root);
  }

  #conversionFrom(from: string | null): Conversion {
    return { ...this.conversion, from: this.conversion.hosts.filter(({ id }) => !from || id === from) };
  }

  *#readPlugins(from: string | null): Asking<Map<string | null, Entry[]>> {
    const catalog = yield* readCatalog(hostsToName(this.#conversionFrom(from)), this.workspace);
    return Map.groupBy(originalsInUse(catalog, this.conversion.into), ({ origin }) => pluginNameOf(origin));
  }

  /** A comment in a project's copy must not bring the commands of the user's own plugin into that project. */
  *#ofPlugin({ plugin, from }: Batch, root: string | null): Asking<Entry[]> {
    const entries = (yield* this.#inPlugins(from)).get(plugin!) ?? [];
    return entries.filter(({ trustScope }) => (trustScope.kind === "user" ? null : trustScope.root) === root);
  }

  *#handPlaced({ from }: Batch, root: string | null): Asking<Entry[]> {
    const conversion = this.#conversionFrom(from);
    const catalog = yield* readCatalog(sourceHosts(conversion), this.workspace);
    return entriesToConvert(catalog, conversion, []).filter(({ trustScope }) => !root || trustScope.root === root);
  }

  /** The copies that these commands would get. */
  *#tryCopies(commands: readonly CommandToCopy[]): Asking<Map<Copy, CommandToCopy>> {
    const planner = new CopyPlanner(this.conversion, this.workspace, abandonedAmong(this.copies));
    yield* planner.addAll(commands);
    const byName = new Map(commands.map((each) => [`${each.entry.source} ${each.entry.definition.name}`, each]));
    return new Map(Array.from(planner.copies.values(), (copy) => [copy, byName.get(`${copy.original} ${copy.name}`)!]));
  }

  /** A command that was moved or renamed takes over from its earlier copy. The `gone` share a kind and a batch. */
  *#followRenames(gone: readonly TracedCopy[]): Asking<void> {
    const batch = gone[0]!.record?.batch ?? NAMED;
    const earlierKind = gone[0]!.record?.kind;
    // An exact copy needs nothing that a new command of its batch would not get.
    if (earlierKind === "exact" && isOpenBatch(batch)) return;
    const candidates = yield* this.#withoutCopy(batch, gone[0]!);
    const trials = yield* this.#tryCopies(candidates.map((command) => ({ ...command, earlierKind })));
    for (const earlier of gone) {
      const written = { ...earlier, rest: yield* writtenText(earlier) };
      const heir = [...trials.keys()].find((copy) =>
        (copy.formerPath ?? copy.path) === earlier.entry.path || isRenamed(written, copy)
      );
      if (heir) this.#add(trials.get(heir)!);
    }
  }

  /** Old copies do not say whether all commands were asked for. They were, if each one that converts has a copy. */
  *#guessOldBatch(): Asking<void> {
    const old = this.copies.filter((copy) => copy.fate === "found" && !copy.batch);
    const handPlaced = old.filter(({ original }) => original!.origin.kind === "hand-placed");
    if (!handPlaced.length) return;
    const missing = yield* this.#tryCopies(yield* this.#withoutCopy(ALL, handPlaced[0]!));
    if (missing.size) return;
    for (const key of handPlaced.map(({ original }) => keyOf(original!))) {
      const command = this.#commands.get(key)!;
      this.#commands.set(key, { ...command, batch: ALL });
    }
  }

  *#addNewCommands(): Asking<void> {
    // A live copy loses nothing, so a host that has one may get more. Nobody has agreed to a new command's losses.
    const earlierKind = this.copies.some(({ record }) => isLiveKind(record?.kind)) ? "live" : undefined;
    const batches = Map.groupBy(this.copies, ({ root, record }) => JSON.stringify([root, record?.batch]));
    for (const copies of batches.values()) {
      const batch = copies[0]!.record?.batch;
      if (!batch || !isOpenBatch(batch)) continue;
      const commands = yield* this.#withoutCopy(batch, copies[0]!);
      // Someone's personal copy outlives the team's copies for a host, and must not bring them back.
      const staysIgnored = commands.length > 0 && (yield* areAllIgnored(copies));
      for (const command of commands) this.#add({ ...command, earlierKind, staysIgnored });
    }
  }
}
