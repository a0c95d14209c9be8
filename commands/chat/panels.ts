import type { PanelUpdate } from "../../core/model/plugin_protocol.ts";

/** The panels that mods have opened. Whenever one changes, the lines of all are drawn, the highest order first. */
export class Panels {
  readonly #byId = new Map<string, PanelUpdate>();
  readonly #draw: (lines: readonly string[]) => void;

  constructor(draw: (lines: readonly string[]) => void) {
    this.#draw = draw;
  }

  show(panel: PanelUpdate): void {
    this.#byId.set(panel.id, panel);
    this.#redraw();
  }

  clear(): void {
    this.#byId.clear();
    this.#redraw();
  }

  #redraw(): void {
    const panels = [...this.#byId.values()].sort((a, b) => b.order - a.order);
    this.#draw(panels.flatMap(({ lines }) => lines));
  }
}
