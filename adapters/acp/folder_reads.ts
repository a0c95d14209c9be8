import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import { isAbsolute } from "node:path";
import { isInside } from "../../core/base/paths.ts";

function liesIn(folder: string, path: string): boolean {
  try {
    return isAbsolute(path) && isInside(folder, Deno.realPathSync(path));
  } catch {
    return false;
  }
}

/** Whether a tool call only reads files that, with links resolved, lie in these folders. */
export function onlyReadsIn(folders: readonly string[], { kind, locations }: ToolCallUpdate): boolean {
  if (kind !== "read" || !locations?.length) return false;
  return locations.every(({ path }) => folders.some((folder) => liesIn(folder, path)));
}
