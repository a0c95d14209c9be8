// What pi's settings add to its own folders: further paths, and packages.
import { basename } from "node:path";
import { collect } from "../../base/collect.ts";
import { isRecord } from "../../base/is_record.ts";
import { silently } from "../../base/or_warn.ts";
import { below, isInside } from "../../base/paths.ts";
import { type Asking, inspect, isUsersOrTrusted, warn } from "../../base/questions.ts";
import type { PluginContents } from "../../model/host.ts";
import { holds, type HostFolder, type Place } from "../../model/place.ts";
import { nameByPath } from "../../model/skill_format.ts";
import { inspectNamed } from "../../workspace/network_paths.ts";
import { ignoredInUntrusted, isInHostFolder, isPrivate } from "../../workspace/private_paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { installedFolder, type Plugin, pluginPlace, withRealPath } from "../shared/plugin.ts";
import { type HostRecord, mapAt, readRecord, textsIn } from "../shared/records.ts";
import { packageSource } from "./package_source.ts";
import { type Bases, type FileTest, isGlob, isOverride, keptBy, namedBy } from "./patterns.ts";
import { piFolders, PROMPTS, readPiSkill, readPrompt, SKILL_FILES, SKILL_FOLDERS } from "./reader.ts";
import { filesListed, type Reach } from "./resources.ts";
import { type Kind, KINDS, readSettings } from "./settings.ts";

/** An entry of `packages` that is a map. Its lists choose among the package's files. */
type Filter = Readonly<Record<string, unknown>>;

/** One of pi's folders that has settings. */
interface Scope {
  readonly folder: HostFolder;
  readonly settings: HostRecord;
  readonly reach: Reach;
}

const READERS = { prompts: readPrompt, skills: readPiSkill };
const OWN_LAYOUTS = { prompts: [PROMPTS], skills: [SKILL_FOLDERS, SKILL_FILES] };
/** A manifest that has one of these keys replaces all of a package's usual folders. */
const MANIFEST_KEYS = [...KINDS, "extensions", "themes"];

function warnOfPrivate({ file }: HostRecord, real: string): Asking<void> {
  return warn(`${file.source} leads to ${real}, which is read only after \`slash trust\``);
}

/** The settings of an untrusted project lead to nothing outside it, and to nothing hidden. */
function reachOf({ path, trustScope }: HostFolder, settings: HostRecord, workspace: Workspace): Reach {
  return {
    folder: path,
    home: workspace.home,
    trustScope,
    *mayRead(_path, { real }) {
      if (!isPrivate(workspace, trustScope, real) || (yield* isUsersOrTrusted(trustScope))) return true;
      yield* warnOfPrivate(settings, real);
      return false;
    },
  };
}

/** Leaves out the places that an untrusted project's settings may not lead to. Git is asked about them all at once. */
function* withoutPrivate(
  places: readonly Place[],
  { folder, settings, reach }: Scope,
  workspace: Workspace,
): Asking<Place[]> {
  const { trustScope } = folder;
  if (trustScope.kind === "user") return [...places];
  const files = yield* collect(places, function* (place) {
    const found = yield* inspect(place.path);
    return found && (yield* reach.mayRead(place.path, found)) ? { ...found, place } : null;
  });
  const outsideHostFolders = files.filter(({ real }) => !isInHostFolder(workspace, trustScope.project, real));
  const ignored = new Set(yield* ignoredInUntrusted(trustScope, outsideHostFolders));
  for (const real of ignored) yield* warnOfPrivate(settings, real);
  return files.filter(({ real }) => !ignored.has(real)).map(({ place }) => place);
}

/** The files that `prompts` and `skills` name, less those that are found in pi's own folders anyway. */
function* listedPlaces({ folder, settings, reach }: Scope, workspace: Workspace): Asking<Place[]> {
  const places: Place[] = [];
  for (const kind of KINDS) {
    const items = textsIn(settings.values[kind]);
    const isPattern = (item: string) => isOverride(item) || isGlob(item);
    const isKept = yield* keptBy(items.filter(isPattern), reach);
    for (const path of yield* filesListed(items.filter((item) => !isPattern(item)), kind, reach)) {
      if (OWN_LAYOUTS[kind].some((layout) => holds({ path: below(folder.path, kind), layout }, path))) continue;
      const off = isKept(path) ? undefined : `it is switched off in ${settings.file.source}`;
      const file = installedFolder(path, true, folder, workspace);
      places.push({ ...file, read: READERS[kind], name: nameByPath(path), off });
    }
  }
  return places;
}

function readManifest(folder: string, workspace: Workspace): Asking<HostRecord | null> {
  return readRecord(workspace, below(folder, "package.json"), "the package's usual folders are read");
}

/** A package's files of one kind. Nothing in a package leads out of it. */
function* filesOfPackage(
  { name, folder, manifest }: Plugin,
  kind: Kind,
  hasFilter: boolean,
  home: string,
): Asking<string[]> {
  const declared = mapAt(manifest?.values, "pi");
  const replacesFolders = !hasFilter && MANIFEST_KEYS.some((key) => key in declared);
  const items = textsIn(declared[kind] ?? (replacesFolders ? [] : kind));
  const root = (yield* withRealPath(folder)).path;
  const reach: Reach = {
    folder: folder.path,
    home,
    trustScope: folder.trustScope,
    *mayRead(path, { real }) {
      if (!isInside(root, real)) yield* warn(`${name}: ${path} leads out of the package, and is left out`);
      return isInside(root, real);
    },
  };
  const files = yield* filesListed(items.filter((item) => !isOverride(item)), kind, reach);
  return files.filter(yield* keptBy(items.filter(isOverride), reach));
}

/** Says whether a filter switches a file on. With `autoload: false` it says nothing of a file that no pattern names. */
function* verdictsOf(filter: Filter | null, kind: Kind, bases: Bases): Asking<(file: string) => boolean | undefined> {
  const patterns = textsIn(filter?.[kind]);
  if (filter?.autoload !== false) {
    const isEmptyList = filter?.[kind] !== undefined && !patterns.length;
    return isEmptyList ? () => false : yield* keptBy(patterns, bases);
  }
  const rules: { names: FileTest; isOn: boolean }[] = [];
  for (const pattern of patterns) rules.push({ names: yield* namedBy(pattern, bases), isOn: !/^[!-]/.test(pattern) });
  return (file) => rules.findLast(({ names }) => names(file))?.isOn;
}

/** A place for each file of a package. `plugin.off` is what to say of one that the filter switches off. */
function* placesInPackage(plugin: Plugin, filter: Filter | null, home: string): Asking<Place[]> {
  const places: Place[] = [];
  for (const kind of KINDS) {
    const isOn = yield* verdictsOf(filter, kind, { folder: plugin.folder.path, home });
    for (const path of new Set(yield* filesOfPackage(plugin, kind, filter !== null, home))) {
      if (isOn(path) === undefined) continue;
      const place = pluginPlace(plugin, path, READERS[kind], { name: nameByPath(path) });
      places.push(isOn(path) ? { ...place, off: undefined } : place);
    }
  }
  return places;
}

/** The packages of all the scopes. Of two entries for one package the first counts, and the project's come first. */
function* packagePlaces(scopes: readonly Scope[], workspace: Workspace): Asking<Place[]> {
  const entries = scopes.flatMap((scope) =>
    [scope.settings.values.packages].flat().flatMap((entry) => {
      const filter = isRecord(entry) ? entry : null;
      const [source] = textsIn(filter?.source ?? entry);
      return source ? [{ scope, filter, ...packageSource(source, scope.reach) }] : [];
    })
  );
  const places: Place[] = [];
  const done = new Set<string>();
  for (const entry of entries) {
    const { identity, filter, scope: { settings } } = entry;
    if (done.has(identity)) continue;
    // An entry with `autoload: false` only amends the user's own entry for that package.
    const amends = filter?.autoload === false;
    const { scope, name, path, isCopy } = amends ? entries.findLast((each) => each.identity === identity)! : entry;
    const found = yield* inspectNamed(scope.folder.trustScope, path);
    // A fresh clone lacks the packages that pi fetches for the project when it first starts there.
    const isYetToFetch = isCopy && scope.folder.trustScope.kind === "project";
    if (!found && !isYetToFetch) {
      yield* warn(`${settings.file.source}: the folder of ${name} is missing; its commands are left out`);
    }
    // A package that is one file is an extension.
    if (found?.kind !== "folder" || !(yield* scope.reach.mayRead(path, found))) continue;
    if (!amends) done.add(identity);
    const folder = installedFolder(path, true, scope.folder, workspace);
    const manifest = yield* readManifest(path, workspace);
    const off = `it is switched off in ${settings.file.source}`;
    const inPackage = yield* placesInPackage({ name, folder, manifest, isCopy, off }, filter, workspace.home);
    places.push(...yield* withoutPrivate(inPackage, scope, workspace));
  }
  return places;
}

/** Every file that the settings lead to, strongest first. Of two mentions of one file the first counts. */
export function* installedPlaces(workspace: Workspace): Asking<Place[]> {
  const scopes: Scope[] = [];
  const places: Place[] = [];
  for (const folder of piFolders(workspace)) {
    const settings = yield* readSettings(folder, workspace);
    if (settings) scopes.push({ folder, settings, reach: reachOf(folder, settings, workspace) });
  }
  for (const scope of scopes) {
    places.push(...yield* withoutPrivate(yield* listedPlaces(scope, workspace), scope, workspace));
  }
  places.push(...yield* packagePlaces(scopes, workspace));
  return Array.from(Map.groupBy(places, ({ path }) => path).values(), ([first]) => first!);
}

/** The package in a folder whose `package.json` says that it is one of pi's. */
export function* packageAt(folder: HostFolder, workspace: Workspace): Asking<PluginContents | null> {
  const manifest = yield* silently(readManifest(folder.path, workspace));
  const isPackage = isRecord(manifest?.values.pi) || textsIn(manifest?.values.keywords).includes("pi-package");
  if (!isPackage) return null;
  return { places: yield* placesInPackage({ name: basename(folder.path), folder, manifest }, null, workspace.home) };
}
