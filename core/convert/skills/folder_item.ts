// The things in a skill's folder. What cannot be read there fails the copy, which would otherwise lack a part.
import { dirname } from "node:path";
import { Failure } from "../../base/failure.ts";
import { isInside, relativePath } from "../../base/paths.ts";
import { type Asking, checksum, checksumFile, type FolderEntry, tryList } from "../../base/questions.ts";
import type { TreeEntry } from "../../workspace/walk.ts";

/** Something in a skill's folder. `name` is the path from that folder. A `text` is a file that slash makes. */
export type FolderItem =
  | { readonly kind: "folder" | "file"; readonly name: string; readonly from: string }
  | { readonly kind: "text"; readonly name: string; readonly text: string }
  | { readonly kind: "link"; readonly name: string; readonly to: string };

/** A file or folder cannot be read, so nobody can say whether a copy is right. */
export class CannotRead extends Failure {}

/** What a file manager leaves in the folders that it shows. */
const LITTER =
  /^(?:\.DS_Store|\._.*|\.AppleDouble|\.localized|__MACOSX|Icon\r|(?:eh)?thumbs\.db|desktop\.ini|\.directory)$/i;

export function isLitter(fileName: string): boolean {
  return LITTER.test(fileName);
}

export function* entriesOf(folder: string): Asking<readonly FolderEntry[]> {
  const listing = yield* tryList(folder);
  if ("problem" in listing) throw new CannotRead(`${folder} ${listing.problem}`);
  return listing.entries;
}

/** The item for an entry of the folder `top`. Null for what is no file, and for a link that does not stay in `top`. */
export function itemOf({ kind, path, relative: name, target }: TreeEntry, top: string): FolderItem | null {
  if (kind === "folder" || kind === "file") return { kind, name, from: path };
  if (kind === "other" || !target || !isInside(top, target.real)) return null;
  return { kind, name, to: relativePath(dirname(path), target.real) || "." };
}

/** The checksum of an item that is no folder, ending in `:x` for a file that can be run, and in `:link` for a link. */
export function* sumOf(item: FolderItem): Asking<string> {
  if (item.kind === "text") return yield* checksum(item.text);
  if (item.kind === "link") return `${yield* checksum(item.to)}:link`;
  const result = yield* checksumFile(item.from);
  if ("problem" in result) throw new CannotRead(`${item.from} ${result.problem}`);
  return result.canRun ? `${result.sum}:x` : result.sum;
}

export function withoutRunBit(sum?: string): string | undefined {
  return sum?.replace(/:x$/, "");
}
