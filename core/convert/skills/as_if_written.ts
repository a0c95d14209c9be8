import { basename, dirname } from "node:path";
import { ancestors, below } from "../../base/paths.ts";
import { type Asking, type FolderEntry, inspect, intercept, type PathInfo, tryList } from "../../base/questions.ts";
import type { Copy } from "../conversion.ts";

/**
 * Runs a step as if the new skills among these copies had been written. One host may see another's copies, so a call
 * that writes nothing needs this to make the same plans as one that does.
 */
export function asIfWritten<T>(step: Asking<T>, copies: readonly Copy[]): Asking<T> {
  const skills = copies.filter(({ items, state }) => items && state === "absent");
  if (!skills.length) return step;
  const texts = new Map(skills.map(({ path, text }) => [path, text]));
  const paths = new Set(skills.flatMap(({ path }) => ancestors(path)));
  const byFolder = Map.groupBy([...paths].filter((path) => path !== dirname(path)), (path) => dirname(path));
  const kindOf = (path: string) => texts.has(path) ? "file" : "folder";

  function* infoOf(path: string): Asking<PathInfo> {
    const found = yield* inspect(path);
    return found ?? { real: below((yield* infoOf(dirname(path))).real, basename(path)), kind: kindOf(path) };
  }

  return intercept(step, function* (question) {
    if (!("path" in question) || !paths.has(question.path)) return yield question;
    const { kind, path } = question;
    if (kind === "inspect") return yield* infoOf(path);
    if (kind === "read" && texts.has(path)) return { text: texts.get(path) };
    if (kind !== "list") return yield question;
    const listing = yield* tryList(path);
    if ("problem" in listing) return listing;
    const added = (byFolder.get(path) ?? []).map((each): FolderEntry => ({ name: basename(each), kind: kindOf(each) }));
    const entries = new Map([...added, ...listing.entries].map((entry) => [entry.name, entry]));
    return { entries: [...entries.keys()].sort().map((name) => entries.get(name)) };
  });
}
