import { basename, dirname } from "node:path";
import { collect } from "../base/collect.ts";
import { EXIT } from "../base/failure.ts";
import { isInside } from "../base/paths.ts";
import type { Asking } from "../base/questions.ts";
import { type Catalog, readCatalog } from "../catalog/catalog.ts";
import type { Unreadable } from "../catalog/read/command_files.ts";
import { nearestProject } from "../catalog/nearest_project.ts";
import { notingUnlisted } from "../collection/search.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import { SKILL_FILE_NAME } from "../model/skill_format.ts";
import { asSaved } from "../workspace/saved_names.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Catalogs } from "./catalogs.ts";
import type { CommandToCopy, Conversion, ConversionPlan } from "./conversion.ts";
import { isLiveKind } from "./copies/copy_comment.ts";
import { earlierCopies } from "./copies/earlier_copies.ts";
import { findOrphans, prefixOfOwn } from "./copies/find_orphans.ts";
import { CopyPlanner } from "./copy_planner.ts";
import { getsSkill } from "./destination.ts";
import { Drafts } from "./draft/drafts.ts";
import { hasQualifiedName } from "./draft/qualified_name.ts";
import { formerNames, type NewNames } from "./mentions.ts";
import { skillNameFor } from "./names.ts";
import { entriesToConvert, keyOf, originalsOfPlugin, sourceHosts } from "./originals/choose_originals.ts";
import { CopyFollower } from "./originals/follow_copies.ts";
import { batchOfPath, originalsAt } from "./originals/originals_at.ts";
import { abandonedAmong, OriginalTracer, type TracedCopy } from "./originals/trace_originals.ts";

/** The commands that a call takes, and the files among them that cannot be read. */
interface Selection {
  readonly commands: readonly CommandToCopy[];
  readonly unreadable: readonly Unreadable[];
}

function isRespelt({ definition: { name, isSkill = false } }: Entry, into: Host): boolean {
  return getsSkill(into, isSkill) && skillNameFor(name) !== name;
}

function hasOriginal({ winners, entries }: Catalog, name: string): boolean {
  return winners.get(nameKey(name))?.generated === false || entries.some(({ origin }) => pluginNameOf(origin) === name);
}

/** With several targets, a name that only this one has is there for the others. */
function* namesForOthers(
  { into, names, hasOtherTargets }: Conversion,
  catalog: Catalog,
  workspace: Workspace,
): Asking<string[]> {
  const unknown = names.filter((name) => !hasOriginal(catalog, name));
  if (!hasOtherTargets || !unknown.length) return [];
  const own = yield* readCatalog([into], workspace);
  return unknown.filter((name) => hasOriginal(own, name));
}

/** The commands that a call names or gives the path of, or else all of them. */
function* askedFor(
  conversion: Conversion,
  earlier: readonly TracedCopy[],
  unlisted: Map<string, string>,
  workspace: Workspace,
): Asking<Selection> {
  const { hosts, from, into, names, paths = [], user } = conversion;
  const takesAll = !names.length && !paths.length;
  const fromHost = from.length === 1 ? from[0]!.id : null;
  const reading = readCatalog(sourceHosts(conversion), workspace);
  const catalog = yield* takesAll ? notingUnlisted(reading, unlisted) : reading;
  // A plugin that is no longer there is named for the sake of its copies.
  const copied = new Set(conversion.prune ? earlier.map(prefixOfOwn) : []);
  const skipped = names.filter((name) => copied.has(name) && !hasOriginal(catalog, name));
  skipped.push(...yield* namesForOthers(conversion, catalog, workspace));
  // To name a plugin is to name none of its commands, so --force replaces no file that is in their way.
  const pluginOf = new Map(
    names.flatMap((name) => originalsOfPlugin(name, catalog, into).map((entry) => [entry, name])),
  );
  const commands = entriesToConvert(catalog, conversion, skipped).map((entry): CommandToCopy => ({
    entry,
    root: entry.trustScope.kind === "user" ? null : entry.trustScope.root,
    isNamed: !takesAll && !pluginOf.has(entry),
    batch: { of: takesAll ? "all" : "name", from: fromHost, plugin: pluginOf.get(entry) },
  }));
  if (!paths.length) return { commands, unreadable: takesAll ? catalog.unreadable : [] };

  const project = yield* nearestProject(hosts, workspace);
  const root = user ? null : project;
  const { entries, unreadable } = yield* notingUnlisted(originalsAt(paths, from, project, workspace), unlisted);
  for (const entry of entries) {
    // A collection names none of the commands in it.
    const isOwnFolder = basename(entry.path) === SKILL_FILE_NAME && paths.includes(dirname(entry.path));
    const isNamed = isOwnFolder || paths.includes(entry.path);
    const given = paths.find((path) => path === entry.path) ?? paths.find((path) => isInside(path, entry.path));
    commands.push({ entry, root, isNamed, batch: batchOfPath(given ?? entry.path, fromHost, root, workspace) });
  }
  return { commands, unreadable };
}

/** Lets commands keep what their earlier copies record, where the call does not say otherwise. */
function withEarlierChoices(
  commands: readonly CommandToCopy[],
  earlier: readonly TracedCopy[],
  { isRefresh, lossy }: Conversion,
): CommandToCopy[] {
  const copies = Map.groupBy(earlier, ({ root, original }) => `${root} ${original && keyOf(original)}`);
  return commands.map((command) => {
    const own = copies.get(`${command.root} ${keyOf(command.entry)}`) ?? [];
    const earlierPaths = own.map(({ entry }) => entry.path);
    // An interrupt may leave a command with two copies, and of those a live one loses nothing.
    const copy = own.find(({ record }) => isLiveKind(record?.kind)) ?? own.at(-1);
    const record = copy?.record;
    if (!record) return { ...command, earlierPaths };
    // A call that takes fewer commands does not take back what an earlier one asked for.
    const isNarrower = command.isNamed || (record.batch?.of === "all" && !record.batch.from);
    const keepsKind = isRefresh || (record.kind === "live" && !lossy);
    const batch = isNarrower && record.batch ? record.batch : command.batch;
    const isQualified = keepsKind && isLiveKind(record.kind) && hasQualifiedName(copy.entry, command.entry);
    return { ...command, batch, earlierPaths, earlierKind: keepsKind ? record.kind : undefined, isQualified };
  });
}

/** Of commands that want one path, the first gets it: one whose name needs no respelling, and then a skill. */
function inOrderOfClaim(commands: readonly CommandToCopy[], into: Host): CommandToCopy[] {
  const rank = ({ entry }: CommandToCopy) => 2 * Number(isRespelt(entry, into)) + Number(!entry.definition.isSkill);
  const rivals = Map.groupBy(commands, ({ entry }) => skillNameFor(entry.definition.name));
  const ordered = [...rivals.values()].flatMap((each) => each.sort((a, b) => rank(a) - rank(b)));
  return ordered.sort((a, b) => Number(isRespelt(a.entry, into)) - Number(isRespelt(b.entry, into)));
}

/** The names that are respelt in the copies that the host will have, whichever of them this call writes. */
function newNamesIn(planner: CopyPlanner, earlier: readonly TracedCopy[]): NewNames {
  const kept = earlier.filter(({ fate }) => fate !== "gone").map((
    { entry: { definition: { name } }, original, record },
  ) => (
    { newName: name, former: original ? formerNames(original, name) : record?.formerNames ?? [] }
  ));
  const planned = Array.from(
    planner.copies.values(),
    ({ newName, record }) => ({ newName, former: record.formerNames }),
  );
  return new Map([...kept, ...planned].flatMap(({ newName, former }) => former.map((name) => [name, newName])));
}

/** Plans the copies. Which names are respelt shows only then, so they are planned again if any mentions one. */
function* planCopies(
  commands: readonly CommandToCopy[],
  earlier: readonly TracedCopy[],
  conversion: Conversion,
  workspace: Workspace,
): Asking<CopyPlanner> {
  const abandoned = abandonedAmong(earlier);
  const drafts = new Drafts(workspace);
  const first = new CopyPlanner(conversion, workspace, abandoned, drafts);
  yield* first.addAll(commands);
  const newNames = newNamesIn(first, earlier);
  if (!drafts.mentionAny(newNames)) return first;

  const second = new CopyPlanner(conversion, workspace, abandoned, drafts, newNames);
  yield* second.addAll(commands);
  // An old copy has its mentions as the original does, and is up to date if it differs in nothing else.
  for (const [path, copy] of second.copies) {
    const plain = first.copies.get(path);
    if (copy.state !== "old" || plain?.state !== "same") continue;
    second.copies.set(path, { ...copy, state: "same", unrecorded: plain.unrecorded });
  }
  return second;
}

/** Works out all that `slash convert` would write, and writes nothing. Several plans may share `catalogs`. */
export function* planConversion(
  request: Omit<Conversion, "catalogs">,
  workspace: Workspace,
  catalogs = new Catalogs(request.hosts, workspace),
): Asking<ConversionPlan> {
  // A file's path gives its command a name, so the spelling on the disk counts, and not the one that was typed.
  const paths = yield* collect(request.paths ?? [], asSaved);
  const conversion = { ...request, paths, catalogs };
  const { hosts, into, names, user, isRefresh } = conversion;
  const tracer = new OriginalTracer(hosts, catalogs, workspace);
  // The copy of a named command goes in the user's own folder if the command is the user's.
  const scopes = names.length && !user ? [false, true] : [user];
  const copies = yield* collect(scopes, (isUsers) => earlierCopies(into, isUsers, catalogs));
  const earlier: TracedCopy[] = [];
  for (const copy of copies) earlier.push(yield* tracer.trace(copy));

  const unlisted = new Map<string, string>();
  const { commands, unreadable } = isRefresh && !names.length && !paths.length
    ? { commands: yield* new CopyFollower(conversion, earlier, tracer, workspace).commands(), unreadable: [] }
    : yield* askedFor(conversion, earlier, unlisted, workspace);
  const ordered = inOrderOfClaim(withEarlierChoices(commands, earlier, conversion), into);
  const planner = yield* planCopies(ordered, earlier, conversion, workspace);
  const unlistedFolders = Array.from(unlisted, ([folder, problem]) => `${folder} ${problem}`);
  const failures = [...unreadable, ...earlier.flatMap((copy) => isRefresh && copy.fate === "unreadable" ? [copy] : [])]
    .map(({ failure }) => failure);
  return {
    copies: [...planner.copies.values()],
    leftOut: failures.map(({ message }) => message).concat(unlistedFolders, planner.leftOut),
    needsTrust: planner.needsTrust || failures.some(({ status }) => status === EXIT.needsTrust),
    hasUnreadable: planner.hasUnreadable || failures.length > 0 || unlisted.size > 0,
    seen: planner.seen,
    passedOver: planner.passedOver,
    ...yield* findOrphans(conversion, earlier, planner, workspace),
  };
}
