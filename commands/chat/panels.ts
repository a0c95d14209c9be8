import { layOutPanels, type PanelLines } from "../../core/cli/screen/panel_layout.ts";
import type { PanelUpdate } from "../../core/model/plugin_protocol.ts";

/** The panels that mods have opened. Whenever one changes, all are drawn. */
export class Panels {
  readonly #byId = new Map<string, PanelUpdate>();
  readonly #draw: (lines: PanelLines) => void;

  constructor(draw: (lines: PanelLines) => void) {
    this.#draw = draw;
  }

  isEmpty(): boolean {
    return this.#byId.size === 0;
  }

  show(panel: PanelUpdate): void {
    if (panel.lines) this.#byId.set(panel.id, panel);
    else this.#byId.delete(panel.id);
    this.#redraw();
  }

  clear(): void {
    this.#byId.clear();
    this.#redraw();
  }

  #redraw(): void {
    this.#draw(layOutPanels([...this.#byId.values()]));
  }
}
