// A copy lies outside its plugin, so no host would fill in the plugin's folder for it.
import { dirname } from "node:path";
import { isInside, relativePath, withSlashes } from "../../base/paths.ts";
import type { Entry } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { Placeholder } from "../../template/template.ts";
import type { Part } from "./parts.ts";

/** A path that can stand in any YAML value without quotes or escapes. */
const PLAIN_PATH = /^(?:[A-Z]:\/|[\w./])[\w./+@-]*$/;

/** A folder in the project is given from its root, so that the copy works in every clone. */
function pathInCopy(folder: string, root: string | null): string {
  return root && isInside(root, folder) ? `./${relativePath(root, folder)}`.replace(/\/$/, "") : withSlashes(folder);
}

function withFolder(placeholder: Placeholder, value: string, meaning: "skill folder" | "plugin folder"): Placeholder {
  return { ...placeholder, slot: { kind: "value", value, meaning } };
}

/**
 * Prepares the placeholders for a plugin's or a skill's folder. A path from the plugin's folder into the skill's own
 * starts from the skill's instead, since that one moves with the copy. Any other goes on naming the original's folder.
 */
export function withPluginPaths(parts: readonly Part[], entry: Entry, asSkill: boolean, root: string | null): Part[] {
  const folder = dirname(entry.path);
  const folderMoves = asSkill && Boolean(entry.definition.isSkill);
  const result = [...parts];
  for (const [index, part] of parts.entries()) {
    if (part.kind !== "placeholder" || part.slot.kind !== "value") continue;
    const { meaning, value } = part.slot;
    const staysBehind = meaning === "plugin folder" || (meaning === "skill folder" && !folderMoves);
    if (!staysBehind) continue;
    const next = parts[index + 1];
    const way = `/${relativePath(value, folder)}`;
    if (folderMoves && next?.kind === "text" && next.text.startsWith(`${way}/`)) {
      result[index] = withFolder(part, folder, "skill folder");
      result[index + 1] = { kind: "text", text: next.text.slice(way.length) };
    } else {
      result[index] = withFolder(part, pathInCopy(value, root), "plugin folder");
    }
  }
  return result;
}

/** Fills what is left of such placeholders in a copy: in its keys, or where the original's host took them for text. */
export function fillPluginRoot(
  text: string,
  { origin }: Entry,
  root: string | null,
  hosts: readonly Host[],
): { text: string; losses: string[] } {
  const placeholders = hosts.flatMap((host) => host.pluginRootPlaceholder ?? []);
  const unfilled = placeholders.filter((placeholder) => text.includes(placeholder));
  const path = origin.kind === "plugin" ? pathInCopy(origin.root, root) : "";
  const filling = PLAIN_PATH.test(path) ? path : "THE_FOLDER_OF_THE_PLUGIN";
  return {
    text: unfilled.reduce((filled, placeholder) => filled.replaceAll(placeholder, filling), text),
    losses: unfilled.map((placeholder) => `nothing fills ${placeholder} outside its plugin`),
  };
}
