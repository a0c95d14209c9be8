import { join } from "node:path";
import { type Start, stateFolder } from "../../core/world.ts";
import { onExit } from "../exit.ts";
import { readText } from "../files.ts";
import { writeCache } from "../write_file.ts";

/** The lines typed in earlier chats, the latest first. What is added to the list is saved when slash ends. */
export function keptHistory(world: Start): string[] {
  const path = join(stateFolder(world), "chat_history");
  const reading = readText(path);
  const lines = "text" in reading ? reading.text.split("\n").filter(Boolean) : [];
  if (Deno.stdin.isTerminal()) onExit(() => writeCache(path, lines.join("\n")));
  return lines;
}
