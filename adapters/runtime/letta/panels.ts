import { stripVTControlCharacters } from "node:util";
import type { PanelScreen } from "../../../core/model/code/plugin_protocol.ts";
import { escapeControls } from "../../../core/base/text.ts";
import { columns, printError } from "../../terminal/output.ts";
import { describeError } from "../describe_error.ts";
import type { Owner } from "../registry.ts";
import { isFunction, type UserObject } from "../user_values.ts";
import { sharedContext } from "./context.ts";
import { report } from "./diagnostics.ts";

const DEFAULT_ORDER = 100;
/** The members of chalk that are called to make a style, as in `chalk.hex("#fff")("text")`. */
const STYLE_FACTORY = /^(bg)?(hex|rgb|ansi256)$/i;

interface Panel {
  readonly owner: Owner;
  readonly render: (context: object) => unknown;
  order: number;
  revision: number;
}

let lastRevision = 0;
const openPanels = new Map<string, Panel>();
/** The ids of the panels that are about to be rendered for the chat. Many updates in a row are drawn once. */
const awaitingDraw = new Set<string>();
/**
 * Where no screen draws them, the panels that have been opened or updated since the last command ended. One that was closed
 * again has its last lines here, and one that is still open has null.
 */
const unprinted = new Map<Panel, string[] | null>();

/** Takes the place of chalk outside a chat. Every style returns its text unchanged. */
const plainChalk: unknown = new Proxy((...texts: unknown[]) => texts.join(" "), {
  get: (_target, key) => STYLE_FACTORY.test(String(key)) ? () => plainChalk : plainChalk,
});

/** Joins the parts with equal gaps, so that they fill the width. */
function justify(parts: readonly string[], width: number): string {
  const spareWidth = width - stripVTControlCharacters(parts.join("")).length;
  const gapCount = Math.max(1, parts.length - 1);
  const gapWidth = Math.max(1, Math.floor(spareWidth / gapCount));
  return parts.join(" ".repeat(gapWidth));
}

function renderLines({ owner, render }: Panel, tools: object): string[] {
  try {
    // A panel renders to a string, to a list of lines, or to nothing.
    const text = [render({ ...sharedContext(owner.registry), ...tools }) ?? []].flat().join("\n");
    if (!text.trim() || owner.failed) return [];
    return text.split("\n");
  } catch (error) {
    return `a panel failed: ${describeError(error, owner.registry.environment, owner.file.source)}`.split("\n");
  }
}

/** Renders a panel for stderr, with no colours or links. */
function renderPlainLines(panel: Panel): string[] {
  const tools = {
    width: columns() - 1,
    row: (left: string, right: string, width: number) => justify([left, right], width),
    columns: justify,
    link: (label: string) => label,
    chalk: plainChalk,
  };
  return renderLines(panel, tools).map((line) => escapeControls(stripVTControlCharacters(line)));
}

/** Sends a panel to the chat. It is rendered last, because a mod may open a panel before it sets what that shows. */
async function drawInChat({ registry }: Owner, id: string): Promise<void> {
  const tools = await toolsForScreen(await registry.parent("screen", null));
  awaitingDraw.delete(id);
  const panel = openPanels.get(id);
  const lines = panel ? renderLines(panel, tools) : null;
  await registry.parent("panel", { id, order: panel?.order ?? 0, revision: panel?.revision ?? 0, lines });
}

function redraw(owner: Owner, id: string): void {
  if (!owner.registry.environment.drawsPanels) {
    const panel = openPanels.get(id);
    if (panel) unprinted.set(panel, null);
  } else if (!awaitingDraw.has(id)) {
    awaitingDraw.add(id);
    drawInChat(owner, id).catch(() => {});
  }
}

/** Renders every open panel again, as when the screen has another width. */
export function refreshPanels(): void {
  for (const [id, { owner }] of openPanels) redraw(owner, id);
}

/** Two mods may use the same name for their panels. */
function panelId(owner: Owner, name: unknown): string {
  if (typeof name !== "string" || !name.trim()) throw new Error("a panel needs an id");
  return `${owner.file.path} ${name}`;
}

/** `letta.ui.closePanel`. */
export function closePanel(owner: Owner, name: unknown): void {
  const id = panelId(owner, name);
  const panel = openPanels.get(id);
  if (panel && unprinted.has(panel)) unprinted.set(panel, renderPlainLines(panel));
  openPanels.delete(id);
  redraw(owner, id);
}

/** `letta.ui.openPanel`. The panel replaces the mod's open panel of the same id. */
export function openPanel(owner: Owner, options: UserObject): object {
  if (!isFunction(options.render)) {
    report(owner, `the panel "${options.id}" is left out, since it has no render function`);
    return { update() {}, close() {} };
  }
  const id = panelId(owner, options.id);
  const replaced = openPanels.get(id);
  const panel: Panel = {
    owner,
    render: options.render,
    order: Number(options.order ?? replaced?.order ?? DEFAULT_ORDER),
    revision: ++lastRevision,
  };
  if (replaced) unprinted.delete(replaced);
  openPanels.set(id, panel);
  redraw(owner, id);
  return {
    update({ order = panel.order } = {}) {
      panel.order = order;
      panel.revision = ++lastRevision;
      redraw(owner, id);
    },
    close() {
      if (openPanels.get(id) === panel) closePanel(owner, options.id);
    },
  };
}

/**
 * Where there is no screen to keep them on, a mod's panels are printed once on stderr, when its command has ended. They
 * are printed again if a side question changes them.
 */
export function printPanels(owner: Owner): void {
  for (const [panel, lastLines] of unprinted) {
    if (panel.owner !== owner) continue;
    const lines = lastLines ?? renderPlainLines(panel);
    printError(lines.map((line) => `${line}\n`).join(""));
    unprinted.delete(panel);
  }
}

/** What a panel's `render` is given to draw with on the chat's screen. */
async function toolsForScreen({ columns, colourLevel }: PanelScreen): Promise<object> {
  // Both of these load a library.
  const { hyperlink, leftAndRight, spread } = await import("../../../core/cli/print/styled_text.ts");
  const { Chalk } = await import("chalk");
  const chalk = new Chalk({ level: colourLevel });
  return { terminalWidth: columns, width: columns - 1, row: leftAndRight, columns: spread, link: hyperlink, chalk };
}
