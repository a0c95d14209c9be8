import { isInside } from "../base/paths.ts";
import { isReadme } from "../catalog/catalog.ts";
import type { Entry } from "../model/entry.ts";

/** The files that a call has dealt with so far. Many searches can reach one file, and only the first gets that file. */
export class ClaimedFiles {
  /** How many commands and skills are claimed. */
  commands = 0;
  /** The real path of each claimed file. A file that is no command, such as a manifest, is added here directly. */
  readonly paths = new Set<string>();

  /** Whether anything at or below a real path is claimed. */
  covers(real: string): boolean {
    return this.paths.has(real) || [...this.paths].some((path) => isInside(real, path));
  }

  /** Returns the entries whose files were not claimed before, and claims them. */
  claim(entries: readonly Entry[]): Entry[] {
    // One file may define several commands, but a link to that file adds none.
    const firstPaths = new Map(entries.toReversed().map(({ real, path }) => [real, path]));
    const isFresh = ({ real, path }: Entry) => !this.paths.has(real) && firstPaths.get(real) === path;
    const fresh = entries.filter((entry) => isFresh(entry) && !isReadme(entry));
    for (const { real } of fresh) this.paths.add(real);
    this.commands += fresh.length;
    return fresh;
  }
}
