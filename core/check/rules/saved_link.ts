import { ancestors, below } from "../../base/paths.ts";
import { type Asking, inspect, read } from "../../base/questions.ts";
import type { HostPlace } from "../../catalog/read/file_entry.ts";
import { isSavedFolderLink } from "../../catalog/read/saved_link.ts";
import type { Search } from "../../collection/search.ts";
import { type Finding, findingsOf } from "../../model/finding.ts";
import { deepestIn, type Place } from "../../model/place.ts";
import { showPath } from "../../workspace/workspace.ts";
import type { Rule } from "../rule.ts";

const FIX = "set git's core.symlinks to true and check the file out again, or put a copy in its place";

export const savedLink: Rule = {
  id: "saved-link",
  severity: "warning",
  doc: {
    summary: "a link that a checkout saved as a text file",
    why: "Where git cannot make links, as on most Windows machines, it saves the link's path as the file's text. " +
      "slash follows that path, but the command's own host reads it as the command. If the link led to a folder, " +
      "neither of them finds the commands in it.",
    faulty: { ".opencode/commands/review.md": "../../prompts/review.md", "prompts/review.md": "Review the change.\n" },
    fixed: { ".opencode/commands/review.md": "Review the change.\n" },
  },
  checkDefinition({ entry: { savedLinks = [] } }) {
    return savedLinks.map((file) => ({
      at: { file, offset: 0, length: file.text.length },
      message: "this is a link that was saved as text; slash follows it, but the host does not",
      fix: FIX,
    }));
  },
};

/** The paths in a search at which a folder would be a place, lead to one, or be searched as a part of one. */
function pathsOfFolders(places: readonly Place[], { tree }: Search): string[] {
  const leadingToPlaces = new Set(places.flatMap(({ path }) => ancestors(path)));
  const placesByPath = Map.groupBy(places, ({ path }) => path);
  return tree.folders.flatMap(({ path: folder, names }) => {
    const isSearched = ancestors(folder).some((above, depth) =>
      placesByPath.get(above)?.some(({ layout }) => layout && depth < deepestIn(layout))
    );
    return Array.from(names, (name) => below(folder, name)).filter((path) => isSearched || leadingToPlaces.has(path));
  });
}

/** Finds the links to folders that were saved as text. They give no command, so `checkDefinition` never meets them. */
export function* checkSavedFolderLinks(places: readonly HostPlace[], search: Search): Asking<Finding[]> {
  const commandFiles = new Set(search.tree.files);
  const folderPlaces = places.map(({ place }) => place).filter(({ layout }) => layout);
  const findings: Finding[] = [];
  for (const path of pathsOfFolders(folderPlaces, search)) {
    if (commandFiles.has(path)) continue;
    const found = yield* inspect(path);
    if (found?.kind !== "file" || found.real !== path) continue;
    const reading = yield* read(path);
    if (!("text" in reading) || !(yield* isSavedFolderLink(reading.text, found))) continue;
    const file = { source: showPath(search.workspace, search.trustScope, path), text: reading.text };
    const at = { file, offset: 0, length: file.text.length };
    const message = "this is a link to a folder that was saved as text, so the commands in that folder are not found";
    findings.push(...findingsOf(savedLink, [{ at, message, fix: FIX }]));
    search.claimed.paths.add(path);
  }
  return findings;
}
