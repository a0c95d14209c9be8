import { join } from "node:path";
import { type Environment, stateFolder } from "../../core/workspace/workspace.ts";
import { onExit } from "../process/exit.ts";
import { textOrEmpty } from "./files.ts";
import { writeCache } from "./write_file.ts";

const HISTORY_SIZE = 500;

function readLines(path: string): string[] {
  return textOrEmpty(path).split("\n").filter(Boolean);
}

function saveHistory(path: string, newLines: readonly string[]): void {
  // The file is read again, since another chat may have saved its own lines meanwhile.
  const merged = [...new Set([...newLines, ...readLines(path)])];
  writeCache(path, merged.slice(0, HISTORY_SIZE).join("\n"));
}

/** The lines typed in earlier chats, the latest first. Lines that the caller adds at the front are saved on exit. */
export function loadChatHistory(workspace: Environment): string[] {
  const path = join(stateFolder(workspace), "chat_history");
  const lines = readLines(path);
  const earlierCount = lines.length;
  if (Deno.stdin.isTerminal()) onExit(() => saveHistory(path, lines.slice(0, lines.length - earlierCount)));
  return lines;
}
