import { stripVTControlCharacters } from "node:util";
import { escapeControls } from "../../../../core/base/text.ts";
import { columns, printError } from "../../../terminal/output.ts";
import { blame } from "../blame.ts";
import type { Owner } from "../registry.ts";
import { requireFunction } from "../values.ts";
import { contextOf } from "./context.ts";

interface Panel {
  readonly owner: Owner;
  readonly render: (context: object) => unknown;
  order: number;
}

const panels = new Map<string, Panel>();
/** The panels that were opened or updated since the last command settled, with their lines if they were closed again. */
const touched = new Map<Panel, string[] | null>();

/** Any of chalk's styles, and a style made by a call such as `hex`, gives the text unchanged. */
const chalk: unknown = new Proxy((...texts: unknown[]) => texts.join(" "), {
  get: (_, key) => /^(bg)?(hex|rgb|ansi256)$/i.test(String(key)) ? () => chalk : chalk,
});

function spread(parts: readonly string[], width: number): string {
  const room = width - stripVTControlCharacters(parts.join("")).length;
  return parts.join(" ".repeat(Math.max(1, Math.floor(room / Math.max(1, parts.length - 1)))));
}

function linesOf({ owner, render }: Panel): string[] {
  const row = (left: string, right: string, width: number) => spread([left, right], width);
  const helpers = { width: columns() - 1, row, columns: spread, link: (label: string) => label, chalk };
  try {
    const text = [render({ ...contextOf(owner.registry), ...helpers }) ?? []].flat().join("\n");
    return text.trim() && !owner.failed ? escapeControls(stripVTControlCharacters(text)).split("\n") : [];
  } catch (error) {
    return [`a panel failed: ${blame(error, owner.registry, owner.file.source)}`];
  }
}

function redraw({ registry }: Owner, id: string): void {
  const panel = panels.get(id);
  if (!registry.surroundings.hasPanels) return void (panel && touched.set(panel, null));
  // A mod may open a panel before the state that it draws is set.
  queueMicrotask(() =>
    registry.parent("panel", { id, order: panel?.order ?? 0, lines: panel ? linesOf(panel) : [] }).catch(() => {})
  );
}

export function closePanel(owner: Owner, name: unknown): void {
  const id = `${owner.file.path} ${name}`;
  const panel = panels.get(id);
  if (panel && touched.has(panel)) touched.set(panel, linesOf(panel));
  panels.delete(id);
  redraw(owner, id);
}

export function openPanel(owner: Owner, options: Record<string, unknown>): object {
  const id = `${owner.file.path} ${options.id}`;
  const panel = {
    owner,
    render: requireFunction(options.render, "a panel's render"),
    order: Number(options.order ?? 100),
  };
  touched.delete(panels.get(id)!);
  panels.set(id, panel);
  redraw(owner, id);
  return {
    update: ({ order = panel.order } = {}) => (panel.order = order, redraw(owner, id)),
    close: () => panels.get(id) === panel && closePanel(owner, options.id),
  };
}

/** Where there is no screen to keep them on, a mod's panels are drawn once on stderr, when its command has settled. */
export function drawPanels(owner: Owner): void {
  for (const [panel, lines] of touched) {
    if (panel.owner === owner) printError((lines ?? linesOf(panel)).map((line) => `${line}\n`).join(""));
  }
  touched.clear();
}
