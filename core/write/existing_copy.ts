// What an earlier conversion, or someone else, has left where a copy goes.
import { dirname } from "node:path";
import { resolvePath } from "../base/paths.ts";
import { areAlike, type Asking, inspect, read } from "../base/questions.ts";
import { normalise } from "../base/source.ts";
import { GENERATED_MARK, isGenerated } from "../catalog/generated.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import type { Converted } from "./convert_command.ts";
import { type FolderItem, type FolderListing, listSkillFolder } from "./skill_folder.ts";

/** What is at the path of a copy now: nothing, the same text, a copy that differs, or something that is no copy. */
export type CopyState = "absent" | "same" | "drifted" | "foreign";

/** A regular file's text, with no BOM and with line ends as on Unix. It is empty if the file cannot be read. */
function* textAt(path: string): Asking<string> {
  const result = yield* read(path);
  return "text" in result ? normalise(result.text) : "";
}

function* isSameItem(wanted: FolderItem, found: FolderItem | undefined): Asking<boolean> {
  if (wanted.name !== found?.name) return false;
  if (wanted.kind === "file" && found.kind === "file") return yield* areAlike(wanted.from, found.from);
  if (wanted.kind === "link" && found.kind === "link") return wanted.to === found.to;
  return wanted.kind === found.kind;
}

function* listCopy({ path, place, items }: Converted): Asking<FolderListing> {
  const expected = new Set(items?.map(({ name }) => name));
  return yield* listSkillFolder(dirname(path), place.trustScope.project, expected);
}

/** The private files that someone has put in the folder of a copy. They are kept when the folder is replaced. */
export function* privateNamesIn(copy: Converted): Asking<readonly string[]> {
  const listing = yield* listCopy(copy);
  return listing.privateNames;
}

/** Whether the folder of a copy holds these items and no others. Git keeps no empty folder, so folders do not count. */
function* hasItems(copy: Converted, items: readonly FolderItem[]): Asking<boolean> {
  const listing = yield* listCopy(copy);
  const found = listing.items.filter(({ kind }) => kind !== "folder");
  const wanted = items.filter(({ kind }) => kind !== "folder");
  if (found.length !== wanted.length || listing.losses.length) return false;
  for (const [index, item] of wanted.entries()) {
    if (!(yield* isSameItem(item, found[index]))) return false;
  }
  return true;
}

export function* stateOf(copy: Converted): Asking<CopyState> {
  const { path, text, items } = copy;
  const info = yield* inspect(path);
  if (!info) return items && (yield* inspect(dirname(path))) ? "foreign" : "absent";
  if (info.kind !== "file") return "foreign";
  const current = yield* textAt(path);
  if (current === text && (!items || (yield* hasItems(copy, items)))) return "same";
  return isGenerated(current) ? "drifted" : "foreign";
}

/** The original that the comment at the start of a copy names, as users see it. It is empty if there is no comment. */
export function* originalNamedIn(path: string): Asking<string> {
  const start = `${GENERATED_MARK} from `;
  // The comment is the first line of a TOML file, and the second of a Markdown file.
  const firstLines = (yield* textAt(path)).split("\n", 2);
  const comment = firstLines.find((line) => line.startsWith(start)) ?? "";
  return comment.slice(start.length);
}

/** Whether a copy names an original in one of these hosts' places. */
export function* isCopyFrom(path: string, hosts: readonly Host[], workspace: Workspace): Asking<boolean> {
  const original = yield* originalNamedIn(path);
  const places = hosts.flatMap((host) => host.places(workspace));
  return places.some((place) => `${original}/`.startsWith(`${showPath(workspace, place.trustScope, place.path)}/`));
}

/** The absolute path of the file that a copy names as its original. */
export function* originalPathOf({ path, trustScope }: Entry, workspace: Workspace): Asking<string> {
  return resolvePath(trustScope.project, yield* originalNamedIn(path), workspace.home);
}
