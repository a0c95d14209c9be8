// What one agent makes of the command files, whichever of them slash would run.
import type { Asking } from "../base/questions.ts";
import { lenientTextField } from "../formats/fields.ts";
import { nameKey } from "../model/command.ts";
import { type Entry, nativeBehaviourOf, unprefixedName } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { holds } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Catalog } from "./catalog.ts";
import { yieldsToBorrowed } from "./precedence.ts";
import { Switches } from "./switches.ts";
import { exceeds, yamlFaults } from "./yaml_faults.ts";

/** A command or skill in an agent's folders. */
export interface MenuItem {
  readonly entry: Entry;
  /** What this agent calls the command. */
  readonly name: string;
  /** True if the agent keeps the command for its model, and out of the user's sight. */
  readonly isHidden: boolean;
}

/** A file that lies in an agent's folders, and that the agent does not load. */
export interface LeftOut extends MenuItem {
  readonly cause: "off" | "retired" | "refused" | "overridden";
  readonly reason: string;
  /** For a file that the agent refuses, the step that mends the file. */
  readonly fix?: string;
  /** For an overridden command, the one that the agent loads instead. */
  readonly winner?: Entry;
}

export interface Menu {
  readonly loaded: readonly MenuItem[];
  readonly leftOut: readonly LeftOut[];
}

type Refusal = Pick<LeftOut, "cause" | "reason" | "fix">;

/** Claude Code names a skill after its folder. The agents that borrow the skill go by its front matter. */
function borrowedName({ definition: { name, isSkill, fields } }: Entry): string {
  return (isSkill && fields && lenientTextField(fields, "name")) || name;
}

function itemOf(entry: Entry, host: Host): MenuItem {
  const { name, hidden = false } = entry.definition;
  if (entry.host === host) return { entry, name, isHidden: hidden };
  return { entry, name: borrowedName(entry), isHidden: false };
}

/** The part of a catalog that decides which menus offer the commands with one name. */
export function rivalsInMenus(name: string, catalog: Catalog): Catalog {
  const namesOf = (entry: Entry) => [entry.definition.name, borrowedName(entry)].map(nameKey);
  const namesakes = allEntries(catalog).filter(({ definition }) => nameKey(definition.name) === nameKey(name));
  const contested = new Set(namesakes.flatMap((entry) => [...namesOf(entry), nameKey(unprefixedName(entry))]));
  const isRival = (entry: Entry) => namesOf(entry).some((key) => contested.has(key));
  return {
    ...catalog,
    entries: catalog.entries.filter(isRival),
    byPath: catalog.byPath.filter(isRival),
    off: catalog.off.filter(({ entry }) => isRival(entry)),
  };
}

function allEntries({ byPath, entries, off }: Catalog): Entry[] {
  // The skills that users' code adds lie in no place, so they are in `entries` alone.
  return [...new Set([...byPath, ...entries, ...off.map(({ entry }) => entry)])];
}

/** The entries in a host's own folders and in those that it borrows. The host's own keep their order. */
function entriesInFolders(host: Host, catalog: Catalog, workspace: Workspace): Entry[] {
  const borrowed = host.alsoReads?.(workspace) ?? [];
  return allEntries(catalog).filter((entry) =>
    !entry.definition.isBuiltIn && (entry.host === host || borrowed.some((place) => holds(place, entry.path)))
  );
}

/** All that lies in a host's folders, whether or not the host loads it. No file is examined. */
export function itemsInFolders(host: Host, catalog: Catalog, workspace: Workspace): MenuItem[] {
  return entriesInFolders(host, catalog, workspace).map((entry) => itemOf(entry, host));
}

/** Why a host passes over a file as it is written, or null if the host can read the file. */
function* faultIn(entry: Entry, host: Host): Asking<Refusal | null> {
  const { fields, failure } = entry.definition;
  if (failure) return { cause: "refused", reason: failure.message };
  if (entry.savedLinks?.some(({ path }) => path === entry.path)) {
    return {
      cause: "refused",
      reason: "it is a link that was saved as text",
      fix: "replace it with a real link, or a copy",
    };
  }
  if (!fields) return null;
  const { required = [], rejects, yaml } = nativeBehaviourOf({ host, definition: entry.definition });
  const fault = yaml && (yield* yamlFaults({ entry, fields })).find((each) => exceeds(each, yaml));
  if (fault) return { cause: "refused", reason: `invalid YAML (${fault.reason})`, fix: fault.fix };
  const missing = required.find((key) => !fields.values[key]);
  if (missing) return { cause: "refused", reason: `it has no ${missing}`, fix: `add \`${missing}:\` to it` };
  const longest = host.menu?.longestDescription ?? Infinity;
  if (entry.definition.isSkill && (entry.definition.description?.length ?? 0) > longest) {
    return {
      cause: "refused",
      reason: `its description is over ${longest} characters`,
      fix: "shorten the description",
    };
  }
  const violation = rejects?.(fields) ?? (host.menu?.skips && (yield* host.menu.skips(entry)));
  return violation ? { cause: "refused", reason: violation.message, fix: violation.fix } : null;
}

/** Of the items that have one name, the one that the host keeps. Its own files are given strongest first. */
function strongest(items: readonly MenuItem[], host: Host, workspace: Workspace): MenuItem {
  if (items.length === 1) return items[0]!;
  const own = items.find(({ entry }) => entry.host === host);
  const [borrowed] = items.filter(({ entry }) => entry.host !== host)
    .sort((a, b) => Math.sign(a.entry.distance - b.entry.distance) || 0);
  if (!own || !borrowed) return (own ?? borrowed)!;
  if (own.entry.origin.kind === "plugin") return borrowed;
  if (yieldsToBorrowed(own.entry, borrowed.entry, workspace)) return borrowed;
  if (own.entry.distance === borrowed.entry.distance) return host.menu?.prefersBorrowed ? borrowed : own;
  return own.entry.distance < borrowed.entry.distance ? own : borrowed;
}

/** For each item that another of its name overrides, that other item. */
function findOverridden(items: readonly MenuItem[], host: Host, workspace: Workspace): Map<MenuItem, MenuItem> {
  const { skillsAreCommands, overridesPluginSkills } = host.menu ?? {};
  function keyOf({ entry, name }: MenuItem): string {
    const kind = entry.definition.isSkill && !skillsAreCommands ? "skill" : "command";
    // A host that keeps both of two namesakes still loads one file only once.
    return `${kind} ${nameKey(name)} ${host.dropsNamesakes ? entry.real : ""}`;
  }
  const byName = Map.groupBy(items, keyOf);
  const overridden = new Map<MenuItem, MenuItem>();
  for (const namesakes of byName.values()) {
    for (const item of namesakes) {
      const { entry } = item;
      const yieldsToBareName = overridesPluginSkills && entry.definition.isSkill && entry.origin.kind === "plugin";
      const bare = yieldsToBareName ? byName.get(keyOf({ ...item, name: unprefixedName(entry) })) : undefined;
      const winner = strongest(bare ?? namesakes, host, workspace);
      if (winner !== item) overridden.set(item, winner);
    }
  }
  return overridden;
}

/**
 * What an agent loads from the files of a catalog, and what it leaves out. The agent's built-in skills are in neither.
 * The catalog must have every host's files.
 */
export function* menuOf(host: Host, catalog: Catalog, workspace: Workspace): Asking<Menu> {
  if (host.isFormatOnly) return { loaded: [], leftOut: [] };
  const switches = new Switches(workspace);
  const ownOff = new Map(catalog.off.map(({ entry, reason }) => [entry, reason]));
  function* refusalOf(entry: Entry): Asking<Refusal | null> {
    const off = entry.host === host ? ownOff.get(entry) : yield* switches.reasonOff(entry, host);
    if (off) return { cause: "off", reason: off };
    if (catalog.retired.has(entry)) return { cause: "retired", reason: `${host.title} no longer reads this folder` };
    return yield* faultIn(entry, host);
  }

  const readable: MenuItem[] = [];
  const leftOut: LeftOut[] = [];
  for (const entry of entriesInFolders(host, catalog, workspace)) {
    const refusal = yield* refusalOf(entry);
    if (refusal) leftOut.push({ ...itemOf(entry, host), ...refusal });
    else readable.push(itemOf(entry, host));
  }
  const overridden = findOverridden(readable, host, workspace);
  for (const [item, { entry: winner }] of overridden) {
    leftOut.push({ ...item, cause: "overridden", reason: `${winner.source} has the same name`, winner });
  }
  return { loaded: readable.filter((item) => !overridden.has(item)), leftOut };
}
