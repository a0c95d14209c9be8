import process from "node:process";
import { createInterface } from "node:readline";
import { fit, widthOf } from "../../core/table.ts";
import { visible } from "../../core/text.ts";
import { onExit } from "../exit.ts";
import { canRedraw, columns, divertMessages, paintFor, printPart } from "../terminal.ts";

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
  readonly setBusy: (busy: boolean) => void;
  readonly ask: (question: string) => Promise<string | null>;
}

/** Lines that arrive closer together than this were pasted, and are one message. */
const PASTE_MS = 5;

export function openScreen({ history, complete, onLine, onInterrupt, onClose }: ScreenEvents): Screen {
  const isLive = Deno.stdin.isTerminal() && canRedraw(Deno.stdout);
  const paint = paintFor(Deno.stdout);
  const completer = (line: string) => [complete(line), line];
  const editor = createInterface({
    input: process.stdin,
    output: isLive ? process.stdout : undefined,
    terminal: isLive,
    history,
    historySize: 500,
    completer,
  });
  const questions: { prompt: string; answer: (text: string | null) => void }[] = [];
  let [partial, panels, busy, isClosed, prompt]: [string, readonly string[], boolean, boolean, string] = [
    "",
    [],
    false,
    false,
    "",
  ];
  let pasted: string[] = [];
  /** Off a terminal text goes out at once, and this says whether its last line has yet to end. */
  let isOpen = false;

  const erase = (rows: number) => {
    printPart(`${rows ? `\x1b[${rows}A` : ""}\r\x1b[J`);
    Object.assign(editor, { prevRows: 0 });
  };
  // The line that is still growing and the panels are part of the editor's prompt, so that it redraws them with the input.
  const draw = (finished = "", rows: number = Object(editor).prevRows ?? 0): void => {
    if (!isLive) return printPart(finished);
    erase(rows);
    printPart(finished);
    const above = [...partial ? [partial] : [], ...panels.map((line) => paint("dim", fit(line, columns() - 1)))];
    prompt = [...above, questions[0]?.prompt ?? (busy ? "… " : "> ")].join("\n");
    editor.setPrompt(prompt);
    if (!isClosed) editor.prompt(true);
  };
  const stream = (text: string): void => {
    const all = partial + visible(text).replaceAll("\r", "");
    // A long line is let go at a space, since the editor can redraw no more than a screen.
    const end = !isLive ? all.length : all.lastIndexOf("\n") + 1;
    const cut = all.length - end > columns() * 8 ? all.lastIndexOf(" ") + 1 : 0;
    partial = all.slice(Math.max(end, cut));
    isOpen = !isLive && all ? !all.endsWith("\n") : isOpen;
    draw(cut > end ? `${all.slice(0, cut)}\n` : all.slice(0, end));
  };
  const endLine = () => void ((partial || isOpen) && stream("\n"));

  editor.on("line", (line) => {
    draw(
      "",
      `${prompt}${line}`.split("\n").reduce((rows, text) => rows + Math.floor(widthOf(text) / columns()) + 1, 0),
    );
    const question = questions.shift();
    if (question) return draw(`${question.prompt}${visible(line)}\n`), question.answer(line.trim());
    if (!isLive || (!pasted.length && line.startsWith("/"))) return onLine(line);
    if (pasted.push(line) > 1) return;
    setTimeout(() => {
      const text = pasted.join("\n");
      pasted = [];
      onLine(text);
    }, PASTE_MS);
  });
  editor.on("SIGINT", () => {
    for (const { answer } of questions.splice(0)) answer("");
    if (editor.line) editor.write("", { ctrl: true, name: "e" }), editor.write("", { ctrl: true, name: "u" });
    else if (!onInterrupt()) editor.close();
  });
  editor.on("close", () => {
    isClosed = true;
    for (const { answer } of questions.splice(0)) answer(null);
    draw();
    setTimeout(onClose, PASTE_MS);
  });
  onExit(() => (endLine(), editor.close()));
  if (isLive) divertMessages((text) => draw(text));
  draw();

  return {
    stream,
    endLine,
    say: (text) => (isLive || endLine(), draw(`${visible(text)}\n`)),
    echo: (line) => isLive && draw(`${paint("bold", `> ${visible(line)}`)}\n`),
    setPanels: (lines) => (panels = lines, draw()),
    setBusy: (value) => (busy = value, draw()),
    ask(question) {
      if (isClosed) return Promise.resolve(null);
      endLine();
      const split = isLive ? question.lastIndexOf("\n") + 1 : question.length;
      return new Promise((answer) => {
        questions.push({ prompt: question.slice(split), answer });
        draw(question.slice(0, split) + (isLive ? "" : "\n"));
      });
    },
  };
}
