import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";

/** What the entries of one place answer to, by `nameKey`. First names come before second ones. */
export function namesIn(entries: readonly Entry[]): [string, Entry][] {
  const aliased = entries.filter(({ definition: { name, alias } }) => alias && nameKey(alias) !== nameKey(name));
  return [
    ...entries.map((entry): [string, Entry] => [nameKey(entry.definition.name), entry]),
    ...aliased.map((entry): [string, Entry] => [nameKey(entry.definition.alias!), entry]),
  ];
}

/** Of the entries that have one name, given by host and then strongest first, the one that answers. */
export function winnerOf(entries: readonly Entry[]): Entry | undefined {
  const originals = entries.filter((entry) => !entry.generated);
  const rivals = originals.length ? originals : entries;
  // Each host settles its own first. Of those winners the nearest wins, then the earliest.
  return rivals.filter((entry, index) => entry.host !== rivals[index - 1]?.host)
    .reduce((best: Entry | undefined, entry) => best && best.distance <= entry.distance ? best : entry, undefined);
}
