// Of two originals that want one path, the second can still have a live copy, under a longer name.
import type { Entry } from "../../model/entry.ts";
import { pluginNameOf } from "../../model/origin.ts";
import { skillNameFor } from "../names.ts";

/** The command with the name of its plugin, or else of its host, before its own. */
export function withQualifiedName(entry: Entry): Entry {
  const { definition, host, origin } = entry;
  return { ...entry, definition: { ...definition, name: `${pluginNameOf(origin) ?? host.id}:${definition.name}` } };
}

/** Whether a copy has the qualified name of its original. */
export function hasQualifiedName(copy: Entry, original: Entry): boolean {
  return copy.definition.name === skillNameFor(withQualifiedName(original).definition.name);
}
