import fuzzysort from "fuzzysort";
import { escapeControls, oneLine } from "../../base/text.ts";
import { type Row, summaryOf } from "../../catalog/rows.ts";
import { nameKey } from "../../model/command.ts";
import { describeOrigin } from "../print/rows.ts";
import type { Paint } from "../print/style.ts";
import { fit, table, widthOf } from "../print/table.ts";
import type { ScreenSize } from "./chat_frame.ts";

/** What the picker shows at one moment. */
export interface PickerState {
  readonly query: string;
  /** The rows that match the query, best first. */
  readonly matches: readonly Row[];
  /** The index of the match that Enter would run. */
  readonly selected: number;
  readonly total: number;
}

const QUESTION = "Which command?";
const FOOTER = "Enter runs it · Ctrl-O opens it in the agent · Esc leaves";
const MOST_ROWS = 10;
const MOST_PREVIEW_LINES = 8;
/** The lines that are neither rows nor preview: the question, the rule, the footer, and one to spare. */
const OTHER_LINES = 4;
/** Letters that lie scattered over a long description match almost anything, so such a match must be a close one. */
const LEAST_DESCRIPTION_SCORE = 0.5;

export function openingState(rows: readonly Row[]): PickerState {
  return { query: "", matches: rows, selected: 0, total: rows.length };
}

/** The rows that match fuzzily, best first. An exact name comes first, and any match in the name beats the others. */
export function fuzzyMatches(rows: readonly Row[], typed: string): readonly Row[] {
  const query = nameKey(typed.trim().replace(/^\//, ""));
  if (!query) return rows;
  const exact = rows.filter((row) => nameKey(row.name) === query);
  const byName = fuzzysort.go(query, rows, { key: (row) => nameKey(row.name), limit: 0, threshold: 0 });
  const byDescription = fuzzysort.go(query, rows, {
    keys: [(row) => nameKey(row.name), (row) => oneLine(summaryOf(row), 500)],
    limit: 0,
    threshold: LEAST_DESCRIPTION_SCORE,
  });
  return [...new Set([...exact, ...[...byName, ...byDescription].map(({ obj }) => obj)])];
}

function rowLines({ matches, selected }: PickerState, count: number, columns: number, paint: Paint): string[] {
  const first = Math.max(0, Math.min(selected - (count >> 1), matches.length - count));
  const cells = matches.slice(first, first + count).map((row) => [row.name, summaryOf(row), describeOrigin(row)]);
  if (!cells.length) return [paint("dim", "  No command matches")];
  const lines = table(cells, [{ minWidth: 40 }, { minWidth: 30 }, { colour: "dim" }], columns - 2, paint).split("\n");
  return lines.map((line, index) =>
    first + index === selected ? `${paint("cyan", ">")} ${paint("bold", line)}` : `  ${line}`
  );
}

function previewLines({ source, text }: Row, count: number, columns: number, paint: Paint): string[] {
  const rule = fit(`── ${oneLine(source ?? "")} `, columns);
  const lines = text.slice(0, 4000).split("\n").filter((line) => line.trim()).slice(0, count);
  const shown = lines.map((line) => `  ${fit(escapeControls(line).replaceAll("\t", "  "), columns - 2)}`);
  return [rule + "─".repeat(Math.max(0, columns - widthOf(rule))), ...shown].map((line) => paint("dim", line));
}

/** The whole picker, fitted to a terminal: the query with a count, the best matches, the selected template, the keys. */
export function pickerView(state: PickerState, size: ScreenSize, paint: Paint): string {
  const { query, matches, selected, total } = state;
  const columns = size.columns - 1;
  const room = Math.max(1, size.rows - OTHER_LINES);
  const rowCount = Math.min(MOST_ROWS, Math.ceil(room / 2));
  const current = matches[selected];
  return [
    `${paint("bold", QUESTION)} ${paint("dim", `${matches.length}/${total}`)}  ${escapeControls(query)}█`,
    ...rowLines(state, rowCount, columns, paint),
    ...current ? previewLines(current, Math.min(MOST_PREVIEW_LINES, room - rowCount), columns, paint) : [],
    paint("dim", fit(FOOTER, columns)),
  ].join("\n");
}

/** The one line that stays on the screen afterwards. */
export function pickerOutcome(picked: Row | undefined, paint: Paint): string {
  return `${paint("bold", QUESTION)} ${picked ? `/${oneLine(picked.name)}` : paint("dim", "none")}`;
}
