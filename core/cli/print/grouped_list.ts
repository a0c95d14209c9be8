// The list as a terminal shows it.
import { compareText, oneLine } from "../../base/text.ts";
import { type Row, summaryOf } from "../../catalog/rows.ts";
import type { Host } from "../../model/host.ts";
import { describeStatus } from "./rows.ts";
import type { Paint } from "./style.ts";
import { fit, widthOf } from "./table.ts";

const INDENT = "  ";
const GAP = "  ";
/** Hints widen the first column to at most this share of the width, so that the descriptions have the rest. */
const USAGE_SHARE = 0.4;
/** Long names, as a plugin's are, may widen their column to this share, so that the descriptions still line up. */
const NAME_SHARE = 0.65;
/** A hint is left out if fewer than this many characters would show. */
const SHORTEST_HINT = 6;

function headingOf({ host, scope, plugin }: Row, hosts: readonly Host[]): string {
  const title = hosts.find(({ id }) => id === host)?.title;
  if (!title) return "Built in";
  if (plugin) return `${oneLine(plugin)} (${title} plugin)`;
  return `${title} (${scope === "user" ? "yours" : "this project"})`;
}

/** The project's commands come last, so that they are still on the screen after a long list. */
function groupRank({ scope, plugin }: Row): number {
  if (scope === "builtin") return 0;
  if (plugin) return 1;
  return scope === "user" ? 2 : 3;
}

/** A row's name, never cut, and as much of its hint as fits in `width`. */
function usageCell(row: Row, width: number, paint: Paint): string {
  const name = oneLine(row.name, 200);
  const room = width - widthOf(name) - 1;
  const hint = oneLine(row.hint ?? "", 200);
  const shown = hint && room >= Math.min(SHORTEST_HINT, widthOf(hint)) ? ` ${fit(hint, room)}` : "";
  const padding = " ".repeat(Math.max(0, width - widthOf(name + shown)));
  return paint("bold", name) + paint("cyan", shown) + padding;
}

function groupLines(rows: readonly Row[], columns: number, paint: Paint): string[] {
  const natural = (row: Row) => widthOf(oneLine(`${row.name} ${row.hint ?? ""}`, 200));
  const widest = rows.reduce((most, row) => Math.max(most, natural(row)), 0);
  const names = rows.map(({ name }) => widthOf(oneLine(name, 200))).filter((each) => each <= columns * NAME_SHARE);
  const width = names.reduce((most, each) => Math.max(most, each), Math.min(widest, Math.floor(columns * USAGE_SHARE)));
  return rows.map((row) => {
    const used = INDENT.length + Math.max(width, widthOf(oneLine(row.name, 200))) + GAP.length;
    // For what only `--all` lists, the reason matters more than the description.
    const about = row.status && row.status !== "built-in" ? describeStatus(row) : summaryOf(row);
    const text = columns - used > 1 ? fit(oneLine(about, 1000), columns - used) : "";
    return (INDENT + usageCell(row, width, paint) + GAP + (row.status ? paint("dim", text) : text)).trimEnd();
  });
}

/** Rows under a heading for each source. With `keepsOrder`, the group of the first row comes first, as after a search. */
export function groupedList(
  rows: readonly Row[],
  hosts: readonly Host[],
  { columns, paint, keepsOrder }: { columns: number; paint: Paint; keepsOrder: boolean },
): string {
  const groups = Array.from(Map.groupBy(rows, (row) => headingOf(row, hosts)));
  if (!keepsOrder) groups.sort(([a, [inA]], [b, [inB]]) => groupRank(inA!) - groupRank(inB!) || compareText(a, b));
  const blocks = groups.map(([heading, own]) =>
    [paint("green", heading), ...groupLines(own, columns, paint)].join("\n")
  );
  return blocks.join("\n\n");
}
