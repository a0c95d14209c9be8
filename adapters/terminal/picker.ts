import { autocomplete, isCancel, text } from "@clack/prompts";
import process from "node:process";
import { oneLine } from "../../core/base/text.ts";
import type { Row } from "../../core/catalog/rows.ts";
import { originOf } from "../../core/cli/print_rows.ts";
import { plain } from "../../core/cli/style.ts";
import { table } from "../../core/cli/table.ts";
import { columns, printError } from "./output.ts";

/** Drawn on stderr, so that stdout can be a pipe. */
const STREAMS = { input: process.stdin, output: process.stderr };
const MARGIN = 8;

/** Rows that have every word typed, those with the words in their name first. */
function matching<T extends { value: Row }>(options: readonly T[], typed: string): T[] {
  const words = typed.toLowerCase().replace(/^\//, "").split(/\s+/).filter(Boolean);
  const has = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name, description }: Row) =>
    name.toLowerCase() === words.join(" ") ? 0 : has(name) ? 1 : has(`${name} ${description ?? ""}`) ? 2 : 3;
  return [0, 1, 2].flatMap((wanted) => options.filter(({ value }) => rank(value) === wanted));
}

/** Null if the user backs out. */
export async function pickRow(rows: readonly Row[]): Promise<Row | null> {
  const cells = rows.map((row) => [row.name, row.description ?? "", originOf(row)]);
  const labels = table(cells, [{ least: 24 }, { least: 16 }, {}], columns() - MARGIN, plain).split("\n");
  const options = rows.map((value, index) => ({ value, label: labels[index]! }));
  const picked = await autocomplete({
    ...STREAMS,
    message: "Which command?",
    maxItems: 10,
    filter: () => true,
    options() {
      return matching(options, this.userInput);
    },
    validate: (value) => value ? undefined : "No command matches",
  });
  return isCancel(picked) ? null : picked as Row;
}

/** Asks a question of several lines after the picker, which would otherwise swallow the reply. Backing out says nothing. */
export async function askAfterPicker(question: string): Promise<string> {
  const lastLine = question.lastIndexOf("\n") + 1;
  printError(question.slice(0, lastLine));
  return (await askText(question.slice(lastLine)))?.trim() ?? "";
}

/** Null if the user backs out. */
export async function askText(message: string): Promise<string | null> {
  const answer = await text({ ...STREAMS, message: oneLine(message) });
  return isCancel(answer) ? null : answer ?? "";
}
