import { dirname } from "node:path";
import type { Fields } from "../../formats/fields.ts";
import type { Variables } from "./skill_syntax.ts";

const ALLOWED_TOOLS = "allowed-tools";

/** Splits a list at commas and white space, except inside brackets, as in `Read Bash(git add:*), Edit`. */
function splitEntries(list: string): string[] {
  const entries: string[] = [];
  let entry = "";
  let depth = 0;
  for (const character of list) {
    if (character === "(") depth++;
    if (character === ")" && depth > 0) depth--;
    if (depth === 0 && /[\s,]/.test(character)) {
      entries.push(entry);
      entry = "";
    } else {
      entry += character;
    }
  }
  return [...entries, entry].filter(Boolean);
}

/** The entries of a file's `allowed-tools`, with the folders that they name filled in. */
export function allowedToolsOf({ values, file }: Fields, variables: Variables = new Map()): string[] {
  const folders = new Map([
    ["${CLAUDE_SKILL_DIR}", dirname(file.path)],
    ["${CLAUDE_PROJECT_DIR}", file.trustScope.root],
    ...variables,
  ]);
  const lists = [values[ALLOWED_TOOLS]].flat().filter((item) => typeof item === "string");
  const entries = splitEntries(lists.join(","));
  return entries.map((entry) => entry.replace(/\$\{\w+\}/g, (variable) => folders.get(variable) ?? variable));
}
