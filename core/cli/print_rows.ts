import { basename, dirname } from "node:path";
import { oneLine } from "../base/text.ts";
import type { Row } from "../catalog/rows.ts";
import type { Host } from "../model/host.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";

function statusOf({ status, shadowedBy }: Row): string {
  return shadowedBy ? `shadowed by ${shadowedBy}` : status ?? "";
}

/** Where a command is from, in a few words. */
export function originOf(row: Row): string {
  return [row.host, row.scope === "user" && "(user)", statusOf(row)].filter(Boolean).join(" ");
}

/** `NAME<TAB>DESCRIPTION`, and for what only `--all` lists, a third column that says why. */
export function plainRows(rows: readonly Row[]): string {
  const why = (row: Row) => row.status ? [[row.source, statusOf(row)].filter(Boolean).join(": ")] : [];
  return rows.map((row) => [row.name, row.description ?? "", ...why(row)].map((cell) => oneLine(cell)).join("\t")).join(
    "\n",
  );
}

/** For a list with nothing in it: where slash looked, and how to write the first command. */
export function whereLooked(hosts: readonly Host[], workspace: Workspace): string {
  const lines = hosts.map((host) => {
    const places = host.places({ ...workspace, folders: [workspace.cwd] }).filter(({ distance, text }) =>
      !text && (distance === 0 || distance === Infinity)
    );
    const shown = places.filter(({ path, layout }) =>
      layout ? basename(path) !== "command" : dirname(path) === workspace.cwd
    )
      .map(({ trustScope, path }) => showPath(workspace, { ...trustScope, project: workspace.cwd }, path));
    return `  ${host.id.padEnd(9)}${oneLine([...new Set(shown)].join(", "))}`;
  });
  return `No commands yet. slash looked here, in the folders above and at home:
${lines.join("\n")}

Write your first:
  slash new explain
  slash explain closures`;
}
