import { compareText } from "../base/text.ts";
import { nameKey } from "../model/command.ts";
import { identityOf, identityOfCode } from "../model/entry.ts";
import type { CodeCommand } from "../model/plugin_protocol.ts";
import type { Identity } from "../model/result.ts";
import { BUILT_INS, identityOfBuiltIn } from "./built_ins.ts";
import { type Catalog, isHidden } from "./catalog.ts";

/** A line of `slash list`. */
export interface Row extends Identity {
  readonly hint: string | null;
  /** Why only `--all` lists it. */
  readonly status?: "built-in" | "hidden" | "shadowed" | "broken";
  /** The source of the command that answers to its name instead. */
  readonly shadowedBy?: string;
}

export function isListed({ status }: Row): boolean {
  return !status;
}

export function isCallable({ status }: Row): boolean {
  return !status || status === "built-in";
}

/** Every command by name, the one that answers first. Files beat built-ins, and both beat `coded` commands. */
export function rowsOf({ entries, winners }: Catalog, coded: readonly CodeCommand[]): Row[] {
  const shadowed = (row: Row, by: string | undefined): Row => by ? { ...row, status: "shadowed", shadowedBy: by } : row;
  const files = entries.map((entry): Row => {
    const { name, hint, failure } = entry.definition;
    const winner = winners.get(nameKey(name))!;
    const row = { ...identityOf(entry), hint };
    if (winner !== entry) return shadowed(row, winner.source);
    return failure || isHidden(entry) ? { ...row, status: failure ? "broken" : "hidden" } : row;
  });
  const builtIns = Array.from(
    BUILT_INS.keys(),
    (name): Row => ({ ...identityOfBuiltIn(name), hint: null, status: "built-in" }),
  );
  const taken = new Map<string, string>();
  const others = [...builtIns, ...coded.map((command) => ({ ...identityOfCode(command), hint: command.hint }))].map(
    (row) => {
      const by = winners.get(nameKey(row.name))?.source ?? taken.get(nameKey(row.name));
      if (!by) taken.set(nameKey(row.name), row.source ?? "the built-in");
      return shadowed(row, by);
    },
  );
  const rank = (row: Row) => Number(row.status === "shadowed");
  return files.concat(others).sort((a, b) => compareText(a.name, b.name) || rank(a) - rank(b));
}
