import process from "node:process";
import { createInterface } from "node:readline";
import { escapeControls } from "../../core/base/text.ts";
import { fit, widthOf } from "../../core/cli/table.ts";
import { onExit } from "../process/exit.ts";
import { asTyped, keyboard } from "./keyboard.ts";
import { canRedraw, columns, divertMessages, paintFor, printPart } from "./output.ts";

export interface ScreenEvents {
  readonly history: string[];
  readonly complete: (line: string) => string[];
  readonly onLine: (line: string) => void;
  /** Ctrl-C. Says whether there was anything to interrupt. */
  readonly onInterrupt: () => boolean;
  readonly onClose: () => void;
}

/** A transcript, and below it on a terminal the panels and the line being typed. */
export interface Screen {
  /** Adds to the transcript; text need not end a line. */
  readonly stream: (text: string) => void;
  /** Adds whole lines, above one that is still growing. */
  readonly say: (text: string) => void;
  readonly endLine: () => void;
  readonly echo: (line: string) => void;
  readonly setPanels: (lines: readonly string[]) => void;
  /** The line being worked on, then those that wait. */
  readonly setQueue: (lines: readonly string[]) => void;
  readonly ask: (question: string) => Promise<string | null>;
}

interface Question {
  readonly prompt: string;
  readonly answer: (text: string | null) => void;
}

export function openScreen({ history, complete, onLine, onInterrupt, onClose }: ScreenEvents): Screen {
  const isLive = Deno.stdin.isTerminal() && canRedraw(Deno.stdout);
  const paint = paintFor(Deno.stdout);
  const completer = (line: string) => [complete(line), line];
  const editor = createInterface(
    isLive
      ? {
        input: keyboard(),
        output: process.stdout,
        terminal: true,
        history,
        historySize: Number.MAX_SAFE_INTEGER,
        completer,
      }
      : { input: process.stdin },
  );
  const questions: Question[] = [];
  /** The transcript's last line, while it has no end. */
  let partial = "";
  let panels: readonly string[] = [];
  let queue: readonly string[] = [];
  /** What was being typed when a question came. */
  let draft = "";
  let isClosed = false;

  // What is still growing or waiting is part of the editor's prompt, so that the editor redraws it with the input.
  const draw = (finished = "", rows: number = Object(editor).prevRows ?? 0): void => {
    if (!isLive) return printPart(finished);
    printPart(`${rows ? `\x1b[${rows}A` : ""}\r\x1b[J${finished}`);
    const dimmed = [...queue.slice(1).map((line) => `waiting: ${escapeControls(line).split("\n", 1)}`), ...panels];
    const above = [...partial ? [partial] : [], ...dimmed.map((line) => paint("dim", fit(line, columns() - 1)))];
    Object.assign(editor, { prevRows: 0 }).setPrompt(
      [...above, questions[0]?.prompt ?? (queue.length ? "… " : "> ")].join("\n"),
    );
    if (!isClosed) editor.prompt(true);
  };

  const stream = (text: string): void => {
    const shown = escapeControls(text).replaceAll("\r", "");
    const all = partial + shown;
    const end = all.lastIndexOf("\n") + 1;
    // A long line is let go at a space, since the editor can redraw no more than a screen.
    const cut = isLive && all.length - end > columns() * 8 ? all.lastIndexOf(" ") + 1 : 0;
    partial = all.slice(Math.max(end, cut));
    draw(!isLive ? shown : cut > end ? `${all.slice(0, cut)}\n` : all.slice(0, end));
  };
  const endLine = () => void (partial && stream("\n"));

  const takeTyped = (): string => {
    const { line } = editor;
    for (const name of line ? ["e", "u"] : []) editor.write("", { ctrl: true, name });
    return line;
  };
  const answer = (question: Question, text: string | null): void => {
    draw(isLive ? `${question.prompt}${escapeControls(text ?? "")}\n` : "");
    if (draft && !questions.length && !isClosed) editor.write(draft);
    question.answer(text);
  };

  editor.on("line", (line) => {
    // The cursor takes a cell too.
    const shown = `${editor.getPrompt()}${line} `.split("\n");
    const question = questions.shift();
    draw("", shown.reduce((rows, text) => rows + Math.max(1, Math.ceil(widthOf(text) / columns())), 0));
    if (question) answer(question, line.trim());
    else onLine(isLive ? asTyped(line) : line);
  });
  editor.on("SIGINT", () => {
    const wasTyping = takeTyped() !== "";
    for (const question of questions.splice(0)) answer(question, "");
    if (!wasTyping && !onInterrupt()) editor.close();
  });
  editor.on("close", () => {
    isClosed = true;
    for (const question of questions.splice(0)) answer(question, null);
    draw();
    onClose();
  });
  onExit(() => (endLine(), editor.close()));
  if (isLive) divertMessages((text) => draw(text));
  draw();

  return {
    stream,
    endLine,
    say(text) {
      if (!isLive) endLine();
      draw(`${escapeControls(text)}\n`);
    },
    echo: (line) => isLive && draw(`${paint("bold", `> ${escapeControls(line)}`)}\n`),
    setPanels: (lines) => (panels = lines, draw()),
    setQueue: (lines) => (queue = lines, draw()),
    ask(question) {
      if (isClosed) return Promise.resolve(null);
      endLine();
      // Else the rest of a half-typed message would answer it.
      if (!questions.length) draft = takeTyped();
      const split = isLive ? question.lastIndexOf("\n") + 1 : question.length;
      return new Promise((answer) => {
        questions.push({ prompt: question.slice(split), answer });
        draw(question.slice(0, split) + (isLive ? "" : "\n"));
      });
    },
  };
}
