import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import { holds } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** What one host's entries answer to, by `nameKey`, strongest first. As in Claude Code, any first name beats an alias. */
export function namesIn(entries: readonly Entry[]): [string, Entry][] {
  const names = entries.map((entry): [string, Entry] => [nameKey(entry.definition.name), entry]);
  for (const entry of entries) {
    const { name, aliases = [] } = entry.definition;
    for (const key of new Set(aliases.map(nameKey))) {
      if (key !== nameKey(name)) names.push([key, entry]);
    }
  }
  return names;
}

/** The name with its host's prefix for skills, if a skill answers to that. The skill then needs no name of its own. */
export function prefixedSkillName(entry: Entry, winners: ReadonlyMap<string, Entry>): string | null {
  const { host: { skillPrefix }, definition } = entry;
  const name = skillPrefix && skillPrefix + definition.name;
  return name && winners.get(nameKey(name)) === entry ? name : null;
}

/** A copy that `convert` wrote, or a skill that came with an agent, answers only where no other command does. */
export function isFallback({ generated, definition }: Entry): boolean {
  return generated || definition.isBuiltIn === true;
}

/** Of the entries that have one name, given by host and then strongest first, the one that answers. */
export function winnerOf(entries: readonly Entry[]): Entry | undefined {
  const originals = entries.filter((entry) => !isFallback(entry));
  const rivals = originals.length ? originals : entries;
  // Each host settles its own first. Of those winners the nearest wins, and then the earliest.
  const hostWinners = rivals.filter((entry, index) => entry.host !== rivals[index - 1]?.host);
  let winner = hostWinners[0];
  for (const entry of hostWinners) {
    if (entry.distance < winner!.distance) winner = entry;
  }
  return winner;
}

/**
 * The entry that answers to a name, given the winner of those that have it and the entries whose spare name it is. A
 * spare name beats only a fallback.
 */
export function winnerWithSpares(named: Entry | undefined, spares: readonly Entry[]): Entry | undefined {
  const spare = winnerOf(spares);
  return !named || (isFallback(named) && spare && !isFallback(spare)) ? spare : named;
}

/** Whether an entry's host reads another host's file too, and ranks that file above the entry's. */
export function yieldsToBorrowed(entry: Entry, other: Entry, workspace: Workspace): boolean {
  const strongest = entry.host.places(workspace).find((place) => holds(place, entry.path) || holds(place, other.path));
  return strongest?.listedBy === other.host.id;
}
