// Helpers that find the files of a project from which an agent would take settings or code. The project is not trusted,
// so a file that cannot be shown to be harmless counts as such a file.
import { isRecord } from "../../base/is_record.ts";
import { below, isInside } from "../../base/paths.ts";
import { type Asking, inspect, type PathInfo, read } from "../../base/questions.ts";
import { normalise } from "../../base/source.ts";
import { walk } from "../../workspace/walk.ts";

/** Says whether the text of a file is known to run nothing and to grant nothing. */
type IsHarmless = (text: string) => boolean;

/** Those of some paths in a folder that exist, less the files whose text is harmless. */
export function* settingsAt(folder: string, names: readonly string[], isHarmless?: IsHarmless): Asking<string[]> {
  const paths: string[] = [];
  for (const path of names.map((name) => below(folder, name))) {
    const found = yield* inspect(path);
    if (!found) continue;
    const reading = isHarmless && found.kind === "file" ? yield* read(path) : null;
    const isLetThrough = reading !== null && "text" in reading && isHarmless?.(reading.text);
    if (!isLetThrough) paths.push(path);
  }
  return paths;
}

/** The Markdown files at any depth in some subfolders of a project's folder, less those whose text is harmless. */
export function* settingsInMarkdown(
  folder: string,
  subfolders: readonly string[],
  isHarmless: IsHarmless,
): Asking<string[]> {
  const paths: string[] = [];
  const searched = new Set<string>();
  function enters({ path }: { path: string }, { real }: PathInfo): boolean {
    if (searched.has(real)) return false;
    searched.add(real);
    // A link that leads out of the project could make the search endless.
    if (!isInside(folder, real)) paths.push(path);
    return isInside(folder, real);
  }
  for (const path of subfolders.map((name) => below(folder, name))) {
    const found = yield* inspect(path);
    if (found?.kind !== "folder" || !enters({ path }, found)) continue;
    const names = (yield* walk({ path, real: found.real }, { enters })).map(({ relative }) => relative);
    paths.push(...yield* settingsAt(path, names.filter((name) => /\.md$/i.test(name)), isHarmless));
  }
  return paths;
}

/** A test for plain JSON that has no keys but these. */
export function jsonWithOnly(keys: readonly string[]): IsHarmless {
  return (text) => {
    try {
      const values: unknown = JSON.parse(normalise(text));
      return isRecord(values) && Object.keys(values).every((key) => keys.includes(key));
    } catch {
      return false;
    }
  };
}

/**
 * A test for Markdown whose front matter has no keys but these. Each agent mends broken YAML in its own way, so the test
 * goes by the lines and does not parse them.
 */
export function headerWithOnly(keys: readonly string[]): IsHarmless {
  const startsWithKey = (line: string) => keys.some((key) => line.startsWith(`${key}:`));
  return (text) => {
    const [opener, ...lines] = normalise(text).trimStart().split("\n");
    if (!opener!.startsWith("---")) return true;
    const end = lines.indexOf("---");
    if (opener !== "---" || end < 0) return false;
    const header = lines.slice(0, end).filter((line) => line.trim());
    // An indented line belongs to the key above it.
    return header.every((line, index) => startsWithKey(line) || (index > 0 && /^( |- )/.test(line)));
  };
}
