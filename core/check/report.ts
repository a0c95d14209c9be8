import { isInside } from "../base/paths.ts";
import { isReadme } from "../catalog/catalog.ts";
import type { Entry } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";

/** What a call of `check` has read and found so far. Many searches can reach one file, which is checked once. */
export class CheckReport {
  readonly findings: Finding[] = [];
  /** How many commands and skills were checked. */
  commands = 0;
  readonly #realPaths = new Set<string>();

  /** How many files were checked, manifests included. */
  get files(): number {
    return this.#realPaths.size;
  }

  get isEmpty(): boolean {
    return this.files === 0 && this.findings.length === 0;
  }

  has(real: string): boolean {
    return this.#realPaths.has(real);
  }

  /** Whether anything at or below a real path has been checked. */
  covers(real: string): boolean {
    return this.has(real) || [...this.#realPaths].some((path) => isInside(real, path));
  }

  /** Records that a file which is no command, such as a manifest, is checked. */
  addFile(real: string): void {
    this.#realPaths.add(real);
  }

  /** Returns the entries whose files were not checked before, and counts them as checked. */
  claim(entries: readonly Entry[]): Entry[] {
    // One file may define several commands, but a link to it adds none.
    const firstPaths = new Map(entries.toReversed().map(({ real, path }) => [real, path]));
    const isFresh = ({ real, path }: Entry) => !this.has(real) && firstPaths.get(real) === path;
    const fresh = entries.filter((entry) => isFresh(entry) && !isReadme(entry));
    for (const { real } of fresh) this.addFile(real);
    this.commands += fresh.length;
    return fresh;
  }

  add(findings: readonly Finding[]): void {
    for (const finding of findings) this.findings.push(finding);
  }
}
