import { join } from "node:path";
import { type Environment, stateFolder } from "../../core/workspace/workspace.ts";
import { onExit } from "../process/exit.ts";
import { readText } from "./files.ts";
import { writeCache } from "./write_file.ts";

const HISTORY_SIZE = 500;

function readLines(path: string): string[] {
  const reading = readText(path);
  return "text" in reading ? reading.text.split("\n").filter(Boolean) : [];
}

/** The lines typed in earlier chats, the latest first. What is put at its front is saved when slash ends. */
export function keptHistory(workspace: Environment): string[] {
  const path = join(stateFolder(workspace), "chat_history");
  const lines = readLines(path);
  const earlier = lines.length;
  // Another chat may have saved its own meanwhile.
  const merged = () => [...new Set([...lines.slice(0, lines.length - earlier), ...readLines(path)])];
  if (Deno.stdin.isTerminal()) onExit(() => writeCache(path, merged().slice(0, HISTORY_SIZE).join("\n")));
  return lines;
}
