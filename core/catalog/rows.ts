import type { Asking } from "../base/questions.ts";
import { compareText, firstLineOf } from "../base/text.ts";
import { nameKey } from "../model/command.ts";
import { type Entry, identityOf, identityOfCode } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { CodeCommand } from "../model/code/plugin_protocol.ts";
import type { Identity } from "../model/result.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { BUILT_INS, identityOfBuiltIn } from "./built_ins.ts";
import { type Catalog, isHidden, isSameCommand } from "./catalog.ts";
import { prefixedSkillName } from "./precedence.ts";
import { Menus } from "./seen_by.ts";

/** A line of `slash list`. */
export interface Row extends Identity {
  readonly hint: string | null;
  /** The template as written. Empty for a command that has none. */
  readonly text: string;
  /** The name of the plugin or extension that the command came with. */
  readonly plugin: string | null;
  /** The ids of the agents whose own menus offer the command. */
  readonly seenBy: readonly string[];
  /** Why only `--all` lists the command. */
  readonly status?: "built-in" | "hidden" | "shadowed" | "broken" | "off";
  /** The source of the command that answers to this name instead. */
  readonly shadowedBy?: string;
  /** What switches the command off. */
  readonly reason?: string;
}

export function isListed({ status }: Row): boolean {
  return !status;
}

export function isCallable({ status }: Row): boolean {
  return !status || status === "built-in";
}

/** What a list says of a command: its description, or else the first heading or line of its text. */
export function summaryOf({ description, text }: Row): string {
  return description ?? firstLineOf(text);
}

function rowOfEntry(entry: Entry, seenBy: readonly string[]): Row {
  const { hint, text = "" } = entry.definition;
  return { ...identityOf(entry), hint, text, plugin: pluginNameOf(entry.origin), seenBy };
}

function rowOfBuiltIn(name: string): Row {
  const identity = identityOfBuiltIn(name);
  return { ...identity, hint: null, text: "", plugin: null, seenBy: [], status: "built-in" };
}

function rowOfCode(command: CodeCommand): Row {
  const { hint, file } = command;
  const plugin = pluginNameOf(file.origin);
  return { ...identityOfCode(command), hint, text: "", plugin, seenBy: [file.host] };
}

function withStatus(row: Row, entry: Entry, { winners }: Catalog): Row {
  const winner = winners.get(nameKey(row.name))!;
  if (winner !== entry) {
    const name = prefixedSkillName(entry, winners);
    return name ? { ...row, name } : { ...row, status: "shadowed", shadowedBy: winner.source };
  }
  return withOwnStatus(row, entry);
}

function withOwnStatus(row: Row, entry: Entry): Row {
  if (entry.definition.failure) return { ...row, status: "broken" };
  return isHidden(entry) ? { ...row, status: "hidden" } : row;
}

/** The rows of the built-ins and of the commands in code. A file shadows both, and a built-in shadows code. */
function rowsWithoutFiles({ winners }: Catalog, codeCommands: readonly CodeCommand[]): Row[] {
  const sourceByName = new Map<string, string>();
  return [...Array.from(BUILT_INS.keys(), rowOfBuiltIn), ...codeCommands.map(rowOfCode)].map((row) => {
    const key = nameKey(row.name);
    const shadowedBy = winners.get(key)?.source ?? sourceByName.get(key);
    if (shadowedBy) return { ...row, status: "shadowed", shadowedBy };
    sourceByName.set(key, row.source ?? "the built-in");
    return row;
  });
}

function answersToName({ status }: Row): boolean {
  return status !== "shadowed" && status !== "off";
}

/** Every command by name, and of those with one name the one that answers first. `hosts` are asked who sees each. */
export function* rowsOf(
  catalog: Catalog,
  codeCommands: readonly CodeCommand[],
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Row[]> {
  const menus = new Menus(catalog, hosts, workspace);
  const files: Row[] = [];
  for (const entry of catalog.entries) {
    const winner = catalog.winners.get(nameKey(entry.definition.name))!;
    // Identical copies of a skill are one command.
    if (winner.real !== entry.real && isSameCommand(winner, entry)) continue;
    const seenBy = hosts.length ? yield* menus.seenBy(entry) : [];
    files.push(withStatus(rowOfEntry(entry, seenBy), entry, catalog));
  }
  const off = catalog.off.map(({ entry, reason }): Row => ({ ...rowOfEntry(entry, []), status: "off", reason }));
  return [...files, ...rowsWithoutFiles(catalog, codeCommands), ...off]
    .sort((a, b) => compareText(a.name, b.name) || Number(answersToName(b)) - Number(answersToName(a)));
}

/** What one agent's own menu offers, by name. What the agent keeps out of that menu has a `status`. */
export function* rowsSeenBy(
  host: Host,
  catalog: Catalog,
  codeCommands: readonly CodeCommand[],
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Row[]> {
  const menus = new Menus(catalog, hosts, workspace);
  const { loaded, leftOut } = yield* menus.of(host);
  const rows = codeCommands.filter(({ file }) => file.host === host.id).map(rowOfCode);
  for (const { entry, name, isHidden } of loaded) {
    rows.push({ ...rowOfEntry(entry, yield* menus.seenBy(entry)), name, ...isHidden && { status: "hidden" } });
  }
  for (const { entry, name, cause, reason, winner } of leftOut) {
    const row = { ...rowOfEntry(entry, yield* menus.seenBy(entry)), name };
    if (winner) rows.push({ ...row, status: "shadowed", shadowedBy: winner.source });
    else rows.push({ ...row, status: cause === "refused" ? "broken" : "off", reason });
  }
  return rows.sort((a, b) => compareText(a.name, b.name));
}

/** The rows of files that need lie in no host's place, by name. `catalog` tells which agents see them even so. */
export function* rowsOfLoose(
  entries: readonly Entry[],
  catalog: Catalog,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Row[]> {
  const menus = new Menus(catalog, hosts, workspace);
  const rows: Row[] = [];
  for (const entry of entries) rows.push(withOwnStatus(rowOfEntry(entry, yield* menus.seenBy(entry)), entry));
  return rows.sort((a, b) => compareText(a.name, b.name));
}
