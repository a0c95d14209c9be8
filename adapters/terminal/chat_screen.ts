import process from "node:process";
import { createInterface, type Interface } from "node:readline";
import { escapeControls, oneLine } from "../../core/base/text.ts";
import { fit, widthOf } from "../../core/cli/table.ts";
import { onExit } from "../process/exit.ts";
import { openKeyboard, restorePastedText } from "./keyboard.ts";
import { canRedraw, columns, divertMessages, paintFor, printPart } from "./output.ts";

interface ChatScreenOptions {
  /** The lines of earlier chats. The editor adds each new line to this same array. */
  readonly history: string[];
  /** Returns the completions of a partly typed line. */
  readonly complete: (line: string) => string[];
  readonly onLine: (line: string) => void;
  /** Handles Ctrl-C, and returns whether there was anything to interrupt. If there was not, the screen closes. */
  readonly onInterrupt: () => boolean;
  readonly onClose: () => void;
}

interface PendingQuestion {
  readonly prompt: string;
  readonly resolve: (answer: string | null) => void;
}

/** Node's line editor records in `prevRows` how many rows of its prompt and input lie above the cursor. */
type LineEditor = Interface & { prevRows?: number };

const CLEAR_TO_END_OF_SCREEN = "\r\x1b[J";
const READY_PROMPT = "> ";
const BUSY_PROMPT = "… ";
/** The editor cannot redraw more than a screen, so an unfinished line is broken once it fills this many rows. */
const MOST_UNFINISHED_ROWS = 8;

function cursorUp(rows: number): string {
  return rows ? `\x1b[${rows}A` : "";
}

/** How many rows of the terminal a text takes up, once its long lines have wrapped. */
function countRows(text: string): number {
  let rows = 0;
  for (const line of text.split("\n")) rows += Math.max(1, Math.ceil(widthOf(line) / columns()));
  return rows;
}

function openTerminalEditor({ history, complete }: ChatScreenOptions): LineEditor {
  return createInterface({
    input: openKeyboard(),
    output: process.stdout,
    terminal: true,
    history,
    historySize: Number.MAX_SAFE_INTEGER,
    completer: (line: string) => [complete(line), line],
  });
}

/**
 * The screen of `slash chat`. In a pipe it is only a transcript. On a terminal, the transcript is followed by the lines
 * that wait their turn, the mods' panels and the line being typed. All that can still change is made part of the line
 * editor's prompt, so that the editor redraws it together with the input.
 */
export class ChatScreen {
  readonly #options: ChatScreenOptions;
  readonly #isInteractive = Deno.stdin.isTerminal() && canRedraw(Deno.stdout);
  readonly #paint = paintFor(Deno.stdout);
  readonly #editor: LineEditor;
  readonly #questions: PendingQuestion[] = [];
  /** The transcript's last line, as long as it has no newline. */
  #unfinishedLine = "";
  /** The spinner's line, or nothing. */
  #status = "";
  #panels: readonly string[] = [];
  #queue: readonly string[] = [];
  /** What the user was typing when a question interrupted. */
  #draft = "";
  #isClosed = false;

  constructor(options: ChatScreenOptions) {
    this.#options = options;
    this.#editor = this.#isInteractive ? openTerminalEditor(options) : createInterface({ input: process.stdin });
    this.#editor.on("line", (line) => this.#handleLine(line));
    this.#editor.on("SIGINT", () => this.#handleInterrupt());
    this.#editor.on("close", () => this.#handleClose());
    onExit(() => {
      this.endLine();
      this.#editor.close();
    });
    if (this.#isInteractive) {
      divertMessages({ showMessage: (text) => this.#draw(text), showStatus: (text) => this.#setStatus(text) });
    }
    this.#draw();
  }

  /** Adds text to the transcript. The text need not end a line. */
  stream(text: string): void {
    const shown = escapeControls(text).replaceAll("\r", "");
    const pending = this.#unfinishedLine + shown;
    const lastLineStart = pending.lastIndexOf("\n") + 1;
    const lastWordStart = pending.lastIndexOf(" ") + 1;
    const isTooLong = pending.length - lastLineStart > columns() * MOST_UNFINISHED_ROWS;

    if (this.#isInteractive && isTooLong && lastWordStart > lastLineStart) {
      this.#unfinishedLine = pending.slice(lastWordStart);
      this.#draw(`${pending.slice(0, lastWordStart)}\n`);
    } else {
      this.#unfinishedLine = pending.slice(lastLineStart);
      this.#draw(this.#isInteractive ? pending.slice(0, lastLineStart) : shown);
    }
  }

  /** Ends the transcript's last line, if it is unfinished. */
  endLine(): void {
    if (this.#unfinishedLine) this.stream("\n");
  }

  /** Adds whole lines to the transcript. On a terminal they go above a line that is still unfinished. */
  printLines(text: string): void {
    if (!this.#isInteractive) this.endLine();
    this.#draw(`${escapeControls(text)}\n`);
  }

  /** On a terminal, adds a line that the user entered to the transcript. */
  echo(line: string): void {
    if (!this.#isInteractive) return;
    const shown = this.#paint("bold", READY_PROMPT + escapeControls(line));
    this.#draw(`${shown}\n`);
  }

  setPanels(lines: readonly string[]): void {
    this.#panels = lines;
    this.#draw();
  }

  /** Shows the queue of entered lines. The first is being worked on, and the others are waiting. */
  setQueue(lines: readonly string[]): void {
    this.#queue = lines;
    this.#draw();
  }

  /** Asks a question, which the next line of input answers. Null if the input ends first. */
  ask(question: string): Promise<string | null> {
    if (this.#isClosed) return Promise.resolve(null);
    this.endLine();
    // A half-typed message is put aside, so that it does not become the answer.
    if (!this.#questions.length) this.#draft = this.#takeInput();

    // On a terminal, the question's last line becomes the editor's prompt.
    const promptStart = this.#isInteractive ? question.lastIndexOf("\n") + 1 : question.length;
    return new Promise((resolve) => {
      this.#questions.push({ prompt: question.slice(promptStart), resolve });
      this.#draw(this.#isInteractive ? question.slice(0, promptStart) : `${question}\n`);
    });
  }

  #setStatus(text: string): void {
    if (text === this.#status) return;
    this.#status = text;
    this.#draw();
  }

  /** Erases the editor's rows, adds `finished` to the transcript for good, and draws the editor again below it. */
  #draw(finished = "", rowsAboveCursor = this.#editor.prevRows ?? 0): void {
    if (!this.#isInteractive) {
      printPart(finished);
      return;
    }
    printPart(cursorUp(rowsAboveCursor) + CLEAR_TO_END_OF_SCREEN + finished);
    // Otherwise the editor would move up again, and draw over the transcript.
    this.#editor.prevRows = 0;
    this.#editor.setPrompt(this.#editorPrompt());
    if (!this.#isClosed) this.#editor.prompt(true);
  }

  #editorPrompt(): string {
    const lines = this.#unfinishedLine ? [this.#unfinishedLine] : [];
    const waiting = this.#queue.slice(1).map((line) => `waiting: ${escapeControls(line).split("\n")[0]}`);
    // While a question is open, it is the user who is waited for.
    const status = this.#status && !this.#questions.length ? [oneLine(this.#status)] : [];
    for (const line of [...status, ...waiting, ...this.#panels]) {
      lines.push(this.#paint("dim", fit(line, columns() - 1)));
    }

    const usualPrompt = this.#queue.length ? BUSY_PROMPT : READY_PROMPT;
    lines.push(this.#questions[0]?.prompt ?? usualPrompt);
    return lines.join("\n");
  }

  /** Clears what the user has typed so far, and returns it. */
  #takeInput(): string {
    const { line } = this.#editor;
    if (line) {
      // Ctrl-E moves to the end of the line, and Ctrl-U deletes all that is before the cursor.
      this.#editor.write("", { ctrl: true, name: "e" });
      this.#editor.write("", { ctrl: true, name: "u" });
    }
    return line;
  }

  #answer(question: PendingQuestion, answer: string | null): void {
    this.#draw(this.#isInteractive ? `${question.prompt}${escapeControls(answer ?? "")}\n` : "");
    if (this.#draft && !this.#questions.length && !this.#isClosed) this.#editor.write(this.#draft);
    question.resolve(answer);
  }

  #answerAll(answer: string | null): void {
    for (const question of this.#questions.splice(0)) this.#answer(question, answer);
  }

  #handleLine(line: string): void {
    // The editor has left its prompt and the line on the screen. The space stands for the cell that the cursor took.
    const rowsLeftBehind = countRows(`${this.#editor.getPrompt()}${line} `);
    const question = this.#questions.shift();
    this.#draw("", rowsLeftBehind);
    if (question) this.#answer(question, line.trim());
    else this.#options.onLine(this.#isInteractive ? restorePastedText(line) : line);
  }

  #handleInterrupt(): void {
    const wasTypingMessage = this.#takeInput() !== "" && !this.#questions.length;
    this.#answerAll("");
    if (wasTypingMessage) return;
    const wasBusy = this.#options.onInterrupt();
    if (!wasBusy) this.#editor.close();
  }

  #handleClose(): void {
    this.#isClosed = true;
    this.#answerAll(null);
    this.#draw();
    this.#options.onClose();
  }
}
