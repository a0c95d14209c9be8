import { type Definition, nameKey } from "../model/command.ts";
import { type Catalog, isHidden } from "./catalog.ts";

/**
 * The aliases and spare names that start with `typed` and run a listed command. A command whose first name starts so
 * too is left out, since two names for one command would keep Tab from completing either.
 */
export function otherNames({ winners }: Catalog, typed: string): Pick<Definition, "name" | "description">[] {
  const isBegun = (name: string) => nameKey(name).startsWith(nameKey(typed));
  return [...winners].flatMap(([key, entry]) => {
    const { name, aliases = [], spareName, description, failure } = entry.definition;
    const isOfferedAlready = isBegun(name) && winners.get(nameKey(name)) === entry;
    if (!isBegun(key) || isOfferedAlready || failure || isHidden(entry)) return [];
    return { name: [...aliases, spareName].find((other) => other && nameKey(other) === key) ?? key, description };
  });
}
