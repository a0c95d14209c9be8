import { basename, dirname } from "node:path";
import { below } from "../../core/base/paths.ts";
import type { FolderEntry, ListResult, PathInfo, ReadResult } from "../../core/base/questions.ts";
import { isAscii } from "../../core/base/spelling.ts";
import { inspectPath, listFolder, readRegularFile, readText, systemReason } from "./files.ts";
import { Spellings } from "./real_path.ts";

/** To search a longer listing would cost more than to ask the system. */
const SHORT_LISTING = 50;
/** Windows has other names for a file too, which hold `~` or `:`, or end in a dot or a space. */
const ORDINARY_NAME = /^[\w.-]*\w$/;

/**
 * The files as they were when each was first looked at. The system is asked about a path only once, and not at all where
 * an earlier answer tells. A view is out of date as soon as any file is written.
 */
export class DiskView {
  private readonly infos = new Map<string, PathInfo | null>();
  private readonly listings = new Map<string, ListResult>();
  private readonly readings = new Map<string, ReadResult>();
  /** What the listings so far have said of each path in them. */
  private readonly listedKinds = new Map<string, FolderEntry["kind"]>();
  private readonly spellings = new Spellings();

  inspect(path: string): PathInfo | null {
    let info = this.infos.get(path);
    if (info === undefined) this.infos.set(path, info = this.inspectAnew(path));
    return info;
  }

  list(path: string): ListResult {
    let listing = this.listings.get(path);
    if (!listing) this.listings.set(path, listing = this.listAnew(path));
    return listing;
  }

  read(path: string): ReadResult {
    let reading = this.readings.get(path);
    if (!reading) this.readings.set(path, reading = this.isKnownFile(path) ? readRegularFile(path) : readText(path));
    return reading;
  }

  private inspectAnew(path: string): PathInfo | null {
    if (this.infos.get(dirname(path)) === null || this.isUnlisted(path)) return null;
    // A listing spells each name as it was saved, and tells a file or folder from a link to one.
    const kind = this.listedKinds.get(path);
    const parent = (kind === "folder" || kind === "file") && this.inspect(dirname(path));
    if (!parent) return inspectPath(path, this.spellings);
    const real = below(parent.real, basename(path));
    // No listing tells of a file's hard links.
    return kind === "folder" ? { kind, real } : inspectPath(path, this.spellings, real);
  }

  /** True if a short listing of the path's folder has nothing that any disk would take for its name. */
  private isUnlisted(path: string): boolean {
    const listing = this.listings.get(dirname(path));
    if (!listing || !("entries" in listing) || listing.entries.length > SHORT_LISTING) return false;
    const wanted = basename(path).toLowerCase();
    return ORDINARY_NAME.test(wanted) &&
      listing.entries.every(({ name }) => isAscii(name) && name.toLowerCase() !== wanted);
  }

  private listAnew(path: string): ListResult {
    try {
      const entries = this.infos.get(path) === null ? [] : listFolder(path);
      for (const { name, kind } of entries) this.listedKinds.set(below(path, name), kind);
      return { entries };
    } catch (error) {
      return { problem: `cannot be listed: ${systemReason(error)}` };
    }
  }

  private isKnownFile(path: string): boolean {
    return this.listedKinds.get(path) === "file" || this.infos.get(path)?.kind === "file";
  }
}
