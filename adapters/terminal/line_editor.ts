import process from "node:process";
import { createInterface, type Interface } from "node:readline";
import { Writable } from "node:stream";
import { openKeyboard } from "./keyboard.ts";

/** What a line editor needs of the screen that draws for it. */
export interface EditorScreen {
  /** The lines of earlier chats. The editor adds each new line to this same array. */
  readonly history: string[];
  /** Returns the completions of a partly typed line. */
  readonly complete: (line: string) => string[];
  readonly showCompletions: (completions: readonly string[]) => void;
  /** Draws the line as it is now. */
  readonly draw: () => void;
  /** Erases the line, and all else that is not a part of the transcript. */
  readonly erase: () => void;
  readonly clear: () => void;
}

interface Key {
  readonly name?: string;
  readonly ctrl?: boolean;
}

/** Handles Ctrl-Z. The shell gets a clean screen, and the signal's call returns once the chat is continued. */
function suspend(screen: EditorScreen): void {
  screen.erase();
  process.stdin.setRawMode(false);
  Deno.kill(Deno.pid, "SIGTSTP");
  process.stdin.setRawMode(true);
}

/** Opens Node's line editor on the terminal. Node can draw nothing below its input, so the editor only edits. */
export function openLineEditor(screen: EditorScreen): Interface {
  const keyboard = openKeyboard();
  const editor = createInterface({
    input: keyboard,
    output: new Writable({ write: (_chunk, _encoding, done) => done() }),
    terminal: true,
    history: screen.history,
    historySize: Number.MAX_SAFE_INTEGER,
    completer: (line: string) => [screen.complete(line), line],
  });
  let tabsInARow = 0;
  let isDrawPending = false;

  function listCompletions(): void {
    const completions = screen.complete(editor.line.slice(0, editor.cursor));
    if (completions.length > 1) screen.showCompletions(completions);
  }

  /** Shows the effect of a key, which the editor has handled already. */
  function showKey({ name, ctrl }: Key): void {
    tabsInARow = name === "tab" ? tabsInARow + 1 : 0;
    if (tabsInARow > 1) listCompletions();
    if (ctrl && name === "l") screen.clear();
    // A paste arrives as many keys at once, and is drawn after the last of them.
    if (isDrawPending) return;
    isDrawPending = true;
    queueMicrotask(() => {
      isDrawPending = false;
      screen.draw();
    });
  }

  keyboard.on("keypress", (_text: string, key?: Key) => showKey(key ?? {}));
  editor.on("SIGTSTP", () => suspend(screen));
  return editor;
}

/** Clears what the user has typed so far, and returns that text. */
export function takeInput(editor: Interface): string {
  const { line } = editor;
  if (line) {
    // Ctrl-E moves to the end of the line, and Ctrl-U deletes all that is before the cursor.
    editor.write("", { ctrl: true, name: "e" });
    editor.write("", { ctrl: true, name: "u" });
  }
  return line;
}
