// Sorts the earlier copies that a conversion covers and does not write again.
import { basename, dirname, join } from "node:path";
import { asFailure, Failure } from "../../base/failure.ts";
import { isInside, withSlashes } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import { oneLine, shellQuote } from "../../base/text.ts";
import { nameKey } from "../../model/command.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import type { Conversion, ConversionPlan, Leftover, Orphan } from "../conversion.ts";
import type { CopyPlanner } from "../copy_planner.ts";
import { permitWrite } from "../destination.ts";
import { skillNameFor } from "../names.ts";
import { keyOf } from "../originals/choose_originals.ts";
import type { TracedCopy } from "../originals/trace_originals.ts";
import { entriesOf, isLitter } from "../skills/folder_item.ts";
import { textChecksum } from "./copy_comment.ts";
import { compareFolder } from "./copy_folder.ts";
import { type EarlierCopy, writtenText } from "./earlier_copies.ts";
import { kindAt } from "./existing_copy.ts";

/**
 * The paths to remove so that a copy is gone, each folder after what it holds. Without `force`, throws if an edit would
 * be lost.
 */
function* pathsToRemove(copy: EarlierCopy, force: boolean, workspace: Workspace): Asking<string[]> {
  const { entry, record } = copy;
  const { path, source } = entry;
  const folder = basename(path) === SKILL_FILE_NAME ? dirname(path) : null;
  const keep = (reason: string) =>
    new Failure(`${source} is not removed, because ${reason}; remove it yourself if nothing in it is needed`);
  if ((yield* kindAt(path)) === "link" || (folder && (yield* kindAt(folder)) === "link")) throw keep("it is a link");
  if (!force && !record) throw keep("it is too old to tell whether someone edited it");
  if (!force && (yield* textChecksum(yield* writtenText(copy))) !== record?.sum) throw keep("someone edited it");
  yield* permitWrite(path, entry, workspace);
  if (!folder) return [path];

  const top = (yield* inspect(folder))!.real;
  const emptied = { top, items: [], wanted: new Map(), recorded: record?.files ?? null };
  const { edited, outgoing } = yield* compareFolder(emptied, dirname(source));
  if (!force && edited.length) throw keep(`someone edited a file in its folder (${edited.join(", ")})`);
  const names = [...outgoing, SKILL_FILE_NAME];
  const isEmptied = (yield* entriesOf(folder)).every(({ name }) => names.includes(name) || isLitter(name));
  return [...names.map((name) => join(folder, name)), ...isEmptied ? [folder] : []];
}

function* orphanOf(copy: TracedCopy, removing: Asking<string[]> | null): Asking<Orphan> {
  const orphan = { path: copy.entry.path, source: copy.entry.source, original: copy.source };
  try {
    return { ...orphan, removal: removing ? yield* removing : [] };
  } catch (error) {
    return { ...orphan, removal: asFailure(error) };
  }
}

/** The first part of the name that the original of a user's own copy had, which for a plugin's command is the plugin. */
export function prefixOfOwn({ root, record, entry }: EarlierCopy): string | null {
  const name = [...record?.formerNames ?? [], entry.definition.name].find((each) => each.includes(":"));
  return name && !root ? name.slice(0, name.indexOf(":")) : null;
}

/** Says which copies stay without their originals. The user's copies of one plugin share a message. */
function describeAway(copies: readonly TracedCopy[], { into }: Conversion): string[] {
  return [...Map.groupBy(copies, prefixOfOwn)].flatMap(([prefix, group]) => {
    if (prefix === null) {
      return group.map(({ entry, source }) =>
        `${entry.source} is left as it is, since its original is not in use here: ${source}`
      );
    }
    const call = `slash convert --into ${into.id} --user --prune ${shellQuote(prefix)}`;
    const names = oneLine(group.map(({ entry }) => entry.definition.name).join(", "), 80);
    return `${into.title} keeps copies from ${prefix} whose originals are not in use here (${names}); \`${call}\` removes them`;
  });
}

/** Whether the call would have taken the original of a copy, if that were there. */
function isCovered(copy: TracedCopy, conversion: Conversion, workspace: Workspace): boolean {
  const { hosts, from, into, names, paths = [], user } = conversion;
  if (user === Boolean(copy.root)) return false;
  if (paths.some((path) => isInside(path, copy.originalPath))) return true;
  const keys = [...names.map(nameKey), ...into.skillWriter ? names.map(skillNameFor) : []];
  if ((names.length || paths.length) && !keys.includes(nameKey(copy.entry.definition.name))) return false;
  if (from.length === hosts.length) return true;
  const places = from.flatMap((host) => host.places(workspace));
  return places.some(({ trustScope, path }) =>
    withSlashes(`${copy.source}/`).startsWith(withSlashes(`${showPath(workspace, trustScope, path)}/`))
  );
}

export function* findOrphans(
  conversion: Conversion,
  earlier: readonly TracedCopy[],
  planner: CopyPlanner,
  workspace: Workspace,
): Asking<Pick<ConversionPlan, "orphans" | "superseded" | "stuck" | "away">> {
  const orphans: Orphan[] = [];
  const superseded: Orphan[] = [];
  const vacated = new Set([...planner.copies.values()].flatMap(({ movesFrom }) => movesFrom));
  const { prune, force = false } = conversion;
  const stuck: Leftover[] = [];
  const away: TracedCopy[] = [];
  const written = new Set<string | undefined>();
  for (const path of planner.copies.keys()) written.add((yield* inspect(path))?.real);
  for (const copy of earlier.filter(({ entry }) => !written.has(entry.real))) {
    const { entry: { path, source }, fate, original } = copy;
    const outcome = original && planner.outcomes.get(keyOf(original));
    const isOfNamedPlugin = conversion.names.some((name) => name === prefixOfOwn(copy));
    if (original ? !outcome : !isOfNamedPlugin && !isCovered(copy, conversion, workspace)) continue;
    // A call that gives the path of a missing original says that the original should be here.
    const isGiven = conversion.paths?.some((given) => isInside(given, copy.originalPath));
    if (outcome === "left out" || fate === "unreadable") stuck.push({ path, source, original: copy.source });
    else if (vacated.has(path)) superseded.push(yield* orphanOf(copy, pathsToRemove(copy, force, workspace)));
    else if (fate !== "away" || isOfNamedPlugin || (isGiven && !(yield* inspect(copy.originalPath)))) {
      orphans.push(yield* orphanOf(copy, prune ? pathsToRemove(copy, false, workspace) : null));
    } else if (!isGiven) away.push(copy);
  }
  return { orphans, superseded, stuck, away: describeAway(away, conversion) };
}
