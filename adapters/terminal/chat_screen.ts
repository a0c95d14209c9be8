import process from "node:process";
import { createInterface, type Interface } from "node:readline";
import { escapeControls, oneLine } from "../../core/base/text.ts";
import { layOutColumns } from "../../core/cli/print/column_layout.ts";
import { withOnlyStyles } from "../../core/cli/print/styled_text.ts";
import { type ChatFrame, layOutFrame } from "../../core/cli/screen/chat_frame.ts";
import { layOutPanels } from "../../core/cli/screen/panel_layout.ts";
import type { PanelUpdate } from "../../core/model/code/plugin_protocol.ts";
import { onExit } from "../process/exit.ts";
import { restorePastedText } from "./keyboard.ts";
import { type EditorScreen, openLineEditor, takeInput } from "./line_editor.ts";
import { EMPTY_FRAME, LiveArea } from "./live_area.ts";
import { canRedraw, colourLevel, columns, divertMessages, paintFor, printPart, screenSize } from "./output.ts";

interface ChatScreenOptions extends Pick<EditorScreen, "history" | "complete"> {
  readonly onLine: (line: string) => void;
  /** Handles Ctrl-C, and returns whether there was anything to interrupt. If there was not, the screen closes. */
  readonly onInterrupt: () => boolean;
  readonly onResize: () => void;
  readonly onClose: () => void;
}

interface PendingQuestion {
  readonly prompt: string;
  readonly resolve: (answer: string | null) => void;
}

const READY_PROMPT = "> ";
const BUSY_PROMPT = "… ";
/** No more than a screen can be redrawn, so an unfinished line is broken once it fills this many rows. */
const MOST_UNFINISHED_ROWS = 8;

/**
 * The screen of `slash chat`. In a pipe there is only a transcript. On a terminal, the transcript is followed by the lines
 * that wait their turn, the mods' panels and the line being typed.
 */
export class ChatScreen {
  readonly #options: ChatScreenOptions;
  readonly #isInteractive = Deno.stdin.isTerminal() && canRedraw(Deno.stdout);
  readonly #paint = paintFor(Deno.stdout);
  readonly #editor: Interface;
  readonly #liveArea = this.#isInteractive ? new LiveArea() : null;
  readonly #questions: PendingQuestion[] = [];
  /** The panels that mods have opened, by id. */
  readonly #panels = new Map<string, PanelUpdate>();
  /** The transcript's last line, until a newline ends that line. */
  #unfinishedLine = "";
  /** The spinner's line, or nothing. */
  #status = "";
  #queue: readonly string[] = [];
  /** What the user was typing when a question interrupted. */
  #draft = "";
  #isClosed = false;
  #isExiting = false;

  constructor(options: ChatScreenOptions) {
    this.#options = options;
    this.#editor = this.#isInteractive ? this.#openTerminalEditor() : createInterface({ input: process.stdin });
    this.#editor.on("line", (line) => this.#handleLine(line));
    this.#editor.on("SIGINT", () => this.#handleInterrupt());
    this.#editor.on("close", () => this.#handleClose());
    onExit(() => {
      this.#isExiting = true;
      this.endLine();
      this.#editor.close();
      this.#draw();
    });
    if (this.#isInteractive) {
      divertMessages({
        showMessage: (text) => this.#draw(text),
        showStatus: (text) => this.#setStatus(text),
        showOutput: (lines) => this.#draw(withOnlyStyles(lines)),
      });
      process.stdout.on("resize", () => {
        this.#draw();
        options.onResize();
      });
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

  hasPanels(): boolean {
    return this.#panels.size > 0;
  }

  showPanel(panel: PanelUpdate): void {
    if (panel.lines) this.#panels.set(panel.id, panel);
    else this.#panels.delete(panel.id);
    this.#draw();
  }

  clearPanels(): void {
    this.#panels.clear();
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
    if (!this.#questions.length) this.#draft = takeInput(this.#editor);

    // On a terminal, the question's last line becomes the prompt.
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

  #openTerminalEditor(): Interface {
    return openLineEditor({
      history: this.#options.history,
      complete: this.#options.complete,
      showCompletions: (completions) => this.printLines(layOutColumns(completions, columns())),
      draw: () => this.#draw(),
      erase: () => this.#liveArea?.draw("", EMPTY_FRAME),
      clear: () => this.#liveArea?.clearScreen(),
    });
  }

  /** Adds `finished` to the transcript for good. On a terminal, all that can still change is drawn again below it. */
  #draw(finished = ""): void {
    if (this.#liveArea) this.#liveArea.draw(finished, this.#frame());
    else printPart(finished);
  }

  #frame(): ChatFrame {
    if (this.#isExiting) return EMPTY_FRAME;
    const waiting = this.#queue.slice(1).map((line) => `waiting: ${escapeControls(line).split("\n")[0]}`);
    // While a question is open, slash waits for the user, so no spinner shows.
    const status = this.#status && !this.#questions.length ? [oneLine(this.#status)] : [];
    const usualPrompt = this.#queue.length ? BUSY_PROMPT : READY_PROMPT;
    const prompt = this.#questions[0]?.prompt ?? usualPrompt;
    const { line, cursor } = this.#editor;
    const content = {
      unfinishedLine: this.#unfinishedLine,
      notices: [...status, ...waiting].map((notice) => this.#paint("dim", notice)),
      panels: layOutPanels([...this.#panels.values()]),
      hasColour: colourLevel() > 0,
      beforeCursor: prompt + line.slice(0, cursor),
      afterCursor: line.slice(cursor),
    };
    return layOutFrame(content, screenSize());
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
    const question = this.#questions.shift();
    if (question) this.#answer(question, line.trim());
    else this.#options.onLine(this.#isInteractive ? restorePastedText(line) : line);
  }

  #handleInterrupt(): void {
    const wasTypingMessage = takeInput(this.#editor) !== "" && !this.#questions.length;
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
