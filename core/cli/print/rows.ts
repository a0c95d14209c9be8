import { dirname } from "node:path";
import { oneLine } from "../../base/text.ts";
import { type Row, summaryOf } from "../../catalog/rows.ts";
import type { Host } from "../../model/host.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import { wrap } from "./wrap.ts";

/** Why only `--all` lists a row. Empty for a row that is always listed. */
export function describeStatus({ status, shadowedBy, reason }: Row): string {
  if (shadowedBy) return `shadowed by ${shadowedBy}`;
  return reason ? `${status}: ${reason}` : status ?? "";
}

/** Where a command is from, in a few words. */
export function describeOrigin({ host, scope, plugin }: Row): string {
  if (plugin) return `${host} plugin`;
  return [host, scope === "user" && "(user)"].filter(Boolean).join(" ");
}

/** `NAME<TAB>DESCRIPTION` lines. What only `--all` lists has a third column that says why. */
export function plainRows(rows: readonly Row[]): string {
  const lines = rows.map((row) => {
    const why = row.status ? [[row.source, describeStatus(row)].filter(Boolean).join(": ")] : [];
    return [row.name, summaryOf(row), ...why].map((cell) => oneLine(cell)).join("\t");
  });
  return lines.join("\n");
}

/** For a search that found nothing: says so, and names the commands that come nearest. */
export function describeNoMatch(words: readonly string[], nearest: readonly Row[]): string {
  const message = `no command has "${oneLine(words.join(" "), 80)}" in its name or description`;
  if (!nearest.length) return message;
  const width = Math.max(...nearest.map(({ name }) => oneLine(name, 60).length));
  const lines = nearest.map((row) =>
    `  ${oneLine(row.name, 60).padEnd(width)}  ${oneLine(summaryOf(row), 70)}`.trimEnd()
  );
  return [`${message}; the nearest are:`, ...lines].join("\n");
}

/** A row as `--json` gives it. */
export function rowAsJson({ text: _text, ...row }: Row): Omit<Row, "text"> {
  return row;
}

/** The first place of each kind that a host has here and at home. Its other spellings would only be noise. */
function usualPlaces(host: Host, workspace: Workspace): string[] {
  const { cwd } = workspace;
  const byKind = new Map<string, string>();
  for (const { path, layout, text, trustScope } of host.places({ ...workspace, folders: [cwd] })) {
    if (text || (!layout && dirname(path) !== cwd)) continue;
    const kind = `${dirname(path)} ${layout?.suffix ?? "file"}`;
    if (!byKind.has(kind)) byKind.set(kind, showPath(workspace, { ...trustScope, project: cwd }, path));
  }
  return [...new Set(byKind.values())];
}

/** For a list with nothing in it: where slash looked, and how to write the first command. */
export function whereLooked(hosts: readonly Host[], workspace: Workspace, columns: number): string {
  const heading = "No commands yet. slash looked in the agents' plugins, and here, in the folders above and at home:";
  const lines = hosts.flatMap((host) =>
    wrap(usualPlaces(host, workspace).join(", "), `  ${host.id.padEnd(9)}`, columns)
  );
  return `${[...wrap(heading, "", columns), ...lines].join("\n")}

Write your first:
  slash new explain
  slash explain closures`;
}
