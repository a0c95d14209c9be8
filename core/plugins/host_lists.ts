// What a plugin is told of the commands and skills that its host reads from files.
import { silently } from "../base/or_warn.ts";
import type { Asking } from "../base/questions.ts";
import { everyEntry, readCatalog } from "../catalog/catalog.ts";
import { lenientTextField } from "../formats/fields.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { holds } from "../model/place.ts";
import type { CodeCommand, SkillInfo } from "../model/code/plugin_protocol.ts";
import { nameByPath } from "../model/skill_format.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The entries that a host reads, its own first and then those in other hosts' folders. */
function* entriesReadBy(host: Host, hosts: readonly Host[], workspace: Workspace): Asking<Entry[]> {
  const entries = everyEntry(yield* silently(readCatalog(hosts, workspace)));
  const places = host.alsoReads?.(workspace) ?? [];
  const borrowed = entries.filter(({ path }) => places.some((place) => holds(place, path)));
  return [...entries.filter((entry) => entry.host === host), ...borrowed].filter(({ definition }) =>
    !definition.failure
  );
}

function firstOfEach(entries: readonly Entry[], nameOf: (entry: Entry) => string): Entry[] {
  return Array.from(Map.groupBy(entries, nameOf).values(), ([first]) => first!);
}

export function* listCommandFiles(
  host: Host,
  workspace: Workspace,
): Asking<Pick<CodeCommand, "name" | "description">[]> {
  const entries = (yield* entriesReadBy(host, [host], workspace)).filter(({ definition }) => !definition.isSkill);
  const winners = firstOfEach(entries, ({ definition }) => definition.name);
  return winners.map(({ definition: { name, description } }) => ({ name, description }));
}

/** A skill's id comes from its path, whatever its front matter calls it. */
function skillIdOf({ path }: Entry): string {
  return nameByPath(path);
}

export function* listSkills(host: Host, hosts: readonly Host[], workspace: Workspace): Asking<SkillInfo[]> {
  const entries = (yield* entriesReadBy(host, hosts, workspace)).filter(({ definition }) => definition.isSkill);
  return firstOfEach(entries, skillIdOf).map((entry) => {
    const { fields, description, text = "" } = entry.definition;
    // The host whose folder the skill lies in may name it otherwise.
    const name = (fields && lenientTextField(fields, "name")) ?? skillIdOf(entry);
    return { id: skillIdOf(entry), name, description: description ?? undefined, path: entry.path, content: text };
  });
}
