import type { Context } from "../pipeline/context.ts";

export interface Panels {
  readonly show: NonNullable<Context["showPanel"]>;
  readonly clear: () => void;
}

/** Keeps mods' panels, and has their lines drawn, the highest order first, whenever one changes. */
export function keepPanels(draw: (lines: readonly string[]) => void): Panels {
  const panels = new Map<string, { order: number; lines: readonly string[] }>();
  const redraw = () => draw([...panels.values()].sort((a, b) => b.order - a.order).flatMap(({ lines }) => lines));
  return { show: (panel) => (panels.set(panel.id, panel), redraw()), clear: () => (panels.clear(), redraw()) };
}
