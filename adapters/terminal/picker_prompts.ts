import { Prompt } from "@clack/core";
import { isCancel, text } from "@clack/prompts";
import process from "node:process";
import { oneLine } from "../../core/base/text.ts";
import type { Row } from "../../core/catalog/rows.ts";
import { fuzzyMatches, openingState, pickerOutcome, pickerView } from "../../core/cli/screen/picker_view.ts";
import { paintFor, printError, screenSize } from "./output.ts";

/** The picker is drawn on stderr, so that stdout can be a pipe. */
const STREAMS = { input: process.stdin, output: process.stderr };

interface Picked {
  readonly row: Row;
  /** True if the user asked for the agent's own interface. */
  readonly opensAgent: boolean;
}

/** Lets the user pick a command. Gives null if they back out. */
export async function pickRow(rows: readonly Row[]): Promise<Picked | null> {
  let opensAgent = false;
  let state = openingState(rows);
  const paint = paintFor(Deno.stderr);
  const prompt = new Prompt<Row>({
    ...STREAMS,
    validate: () => state.matches.length ? undefined : "No command matches",
    render() {
      if (this.state === "cancel") return pickerOutcome(undefined, paint);
      if (this.state === "submit") return pickerOutcome(state.matches[state.selected], paint);
      return pickerView(state, screenSize(), paint);
    },
  });
  prompt.on("userInput", (query) => {
    // A new query has a new best match, and what was selected before must not be run in its place.
    if (query !== state.query) state = { ...state, query, matches: fuzzyMatches(rows, query), selected: 0 };
  });
  prompt.on("key", (_character, { name, ctrl }) => {
    const isUp = name === "up" || (ctrl && name === "p");
    const isDown = name === "down" || (ctrl && name === "n");
    const count = state.matches.length;
    if (count && (isUp || isDown)) state = { ...state, selected: (state.selected + (isUp ? count - 1 : 1)) % count };
    if (count && ctrl && name === "o") {
      opensAgent = true;
      prompt.state = "submit";
    }
  });
  const row = isCancel(await prompt.prompt()) ? null : state.matches[state.selected];
  return row ? { row, opensAgent } : null;
}

/** Gives null if the user backs out. */
export async function askText(message: string): Promise<string | null> {
  const answer = await text({ ...STREAMS, message: oneLine(message) });
  return isCancel(answer) ? null : answer ?? "";
}

/** Asks a question of several lines after the picker, which would otherwise swallow the reply. Backing out says nothing. */
export async function askAfterPicker(question: string): Promise<string> {
  const lastLine = question.lastIndexOf("\n") + 1;
  printError(question.slice(0, lastLine));
  return (await askText(question.slice(lastLine)))?.trim() ?? "";
}
