// Chooses the commands to convert from those that the hosts have.
import { usageError } from "../../base/failure.ts";
import { didYouMean } from "../../base/nearest.ts";
import { type Catalog, isHidden, isReadme } from "../../catalog/catalog.ts";
import { isFallback } from "../../catalog/precedence.ts";
import { nameKey } from "../../model/command.ts";
import type { Entry } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import { pluginNameOf } from "../../model/origin.ts";
import type { Conversion } from "../conversion.ts";
import { requireSafeName } from "../names.ts";
import { inScope, withInstalled, withPlaces } from "../narrowed_hosts.ts";

/** The host with only the user's commands, those of the user's plugins included. */
function withUsersPlugins(host: Host): Host {
  return withInstalled(host, ({ trustScope }) => trustScope.kind === "user");
}

/** The host without the places that are the target's too, whose commands need no copy. */
function withoutPlacesOf(target: Host, host: Host): Host {
  return { ...withPlaces(host, ({ listedBy }) => listedBy !== target.id), installedPlaces: host.installedPlaces };
}

function otherHosts({ from, into }: Conversion): Host[] {
  // Of the target's own commands, only those that it has stopped reading need a copy.
  return from.map((host) =>
    host === into ? withPlaces(host, ({ isRetired }) => Boolean(isRetired)) : withoutPlacesOf(into, host)
  );
}

/** The hosts in which a name is looked up. A command that is named without --user may be the project's or the user's. */
export function hostsToName(conversion: Conversion): Host[] {
  return conversion.user ? otherHosts(conversion).map(withUsersPlugins) : otherHosts(conversion);
}

export function sourceHosts(conversion: Conversion): Host[] {
  if (conversion.names.length) return hostsToName(conversion);
  // Otherwise a command of the other scope must not shadow one that is to be converted.
  return otherHosts(conversion).map((host) => inScope(host, conversion.user));
}

/** The commands that a call for many of them chooses from. */
export function originalsInUse({ winners }: Catalog, into: Host): Entry[] {
  return [...winners].flatMap(([key, entry]) => {
    const isAlias = key !== nameKey(entry.definition.name);
    // A skill that is kept out of the menu is still there for the model to use.
    const isUnused = entry.definition.isSkill && into.skillWriter ? isReadme(entry) : isHidden(entry);
    return !isAlias && !isFallback(entry) && !isUnused ? entry : [];
  });
}

/** The commands of the plugin that has this name. A command's own name beats a plugin's, but its short name does not. */
export function originalsOfPlugin(name: string, catalog: Catalog, into: Host): Entry[] {
  const rival = catalog.winners.get(nameKey(name));
  if (rival && !rival.generated && nameKey(rival.definition.name) === nameKey(name)) return [];
  return originalsInUse(catalog, into).filter(({ origin }) => pluginNameOf(origin) === name);
}

function originalNamed(key: string, { entries, winners }: Catalog, user: boolean): Entry {
  const winner = winners.get(key);
  // A name means the project's command for every teammate, even for one whose own command hides it.
  const isProjects = ({ definition, generated, trustScope }: Entry) =>
    trustScope.kind === "project" && !generated && nameKey(definition.name) === key;
  const entry = !user && winner?.trustScope.kind === "user" ? entries.find(isProjects) ?? winner : winner;
  if (entry && !entry.generated) return entry;
  const originals = entries.filter(({ generated }) => !generated);
  const hint = didYouMean(
    key,
    originals.flatMap(({ definition, origin }) => [definition.name, pluginNameOf(origin) ?? []].flat()),
  );
  throw usageError(`no other host has a command "${key}"${user ? " of yours" : ""}${hint}`);
}

/** The same for two readings of one command. */
export function keyOf({ host, path, definition }: Entry): string {
  return [host.id, path, definition.name].join("\n");
}

/** Adds the skills that these commands shadow, since of a skill and a command with one name, the skill is written. */
function withShadowedSkills(winners: readonly Entry[], { entries }: Catalog): Entry[] {
  const skills = entries.filter(({ definition, generated }) => definition.isSkill && !generated);
  const byName = Map.groupBy(skills, ({ definition }) => nameKey(definition.name));
  return winners.flatMap((winner) => {
    const { definition: { name, isSkill }, trustScope } = winner;
    const skill = byName.get(nameKey(name))?.find((each) => each.trustScope.kind === trustScope.kind);
    return skill && !isSkill ? [skill, winner] : [winner];
  });
}

export function entriesToConvert(catalog: Catalog, conversion: Conversion, skippedNames: readonly string[]): Entry[] {
  const { into, names, paths = [], user } = conversion;
  if (!names.length && !paths.length) {
    const all = originalsInUse(catalog, into).filter(({ trustScope }) => (trustScope.kind === "user") === user);
    return withShadowedSkills(all, catalog);
  }
  names.forEach(requireSafeName);
  const wanted = names.filter((name) => !skippedNames.includes(name));
  const named = wanted.flatMap((name) => {
    const ofPlugin = originalsOfPlugin(name, catalog, into);
    return ofPlugin.length ? ofPlugin : originalNamed(nameKey(name), catalog, user);
  });
  return withShadowedSkills([...new Set(named)], catalog);
}
