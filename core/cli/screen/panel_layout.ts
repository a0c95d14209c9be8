import type { PanelUpdate } from "../../model/code/plugin_protocol.ts";

/** The lines of the mods' panels, on each side of the line being typed. */
export interface PanelLines {
  readonly above: readonly string[];
  readonly below: readonly string[];
}

const MOST_LINES = 8;
/** Each of these two orders is a place for one panel, which is the one that was updated last. */
const JUST_ABOVE = 1;
const STATUS_LINE = 0;

function linesOf(panels: readonly PanelUpdate[]): string[] {
  return panels.flatMap(({ lines }) => lines ?? []).slice(0, MOST_LINES);
}

/** Places the open panels as Letta does. */
export function layOutPanels(panels: readonly PanelUpdate[]): PanelLines {
  const sorted = [...panels].sort((a, b) => b.order - a.order || b.revision - a.revision);
  const newestAt = (wanted: number) => sorted.filter(({ order }) => order === wanted).slice(0, 1);
  const higher = sorted.filter(({ order }) => order > JUST_ABOVE);
  const lower = sorted.filter(({ order }) => order < STATUS_LINE);
  return {
    above: linesOf([...higher, ...newestAt(JUST_ABOVE)]),
    below: [...linesOf(newestAt(STATUS_LINE)), ...linesOf(lower)],
  };
}
