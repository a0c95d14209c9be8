// Finds the files that the paths in pi's settings and manifests lead to.
import { basename, dirname } from "node:path";
import { collect } from "../../base/collect.ts";
import { isHiddenName, isInside, relativePath, resolvePath } from "../../base/paths.ts";
import { type Asking, type PathInfo } from "../../base/questions.ts";
import type { TrustScope } from "../../base/source.ts";
import { inspectNamed } from "../../workspace/network_paths.ts";
import { filesIn } from "../../catalog/read/files_in.ts";
import type { Layout } from "../../model/place.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import { passedOverIn } from "./passed_over.ts";
import { type Bases, globTest, isGlob } from "./patterns.ts";
import { SKILL_FOLDERS } from "./reader.ts";
import type { Kind } from "./settings.ts";

/** Where a list's paths start, and what they may lead to. */
export interface Reach extends Bases {
  readonly trustScope: TrustScope;
  readonly mayRead: (path: string, found: PathInfo) => Asking<boolean>;
}

const ANY_MARKDOWN: Layout = { suffix: ".md", nested: true, enters: SKILL_FOLDERS.enters };

function* markdownBelow(path: string, { real }: PathInfo, { mayRead }: Reach): Asking<string[]> {
  const files: string[] = [];
  for (const file of yield* filesIn({ path, real }, ANY_MARKDOWN, mayRead)) {
    if (!isHiddenName(basename(file.path)) && (yield* mayRead(file.path, file))) files.push(file.path);
  }
  return files;
}

/** A folder of skills holds those in folders of their own, and at its top those that are one file. */
function skillsAmong(files: readonly string[], top: string): string[] {
  const isOneSkill = files.some((file) => dirname(file) === top && basename(file) === SKILL_FILE_NAME);
  return files.filter((file) => basename(file) === SKILL_FILE_NAME || (!isOneSkill && dirname(file) === top));
}

/** The file at a path, or those at any depth in the folder there. */
function* filesAt(path: string, kind: Kind, reach: Reach): Asking<string[]> {
  const found = yield* inspectNamed(reach.trustScope, path);
  if (!found || !(yield* reach.mayRead(path, found))) return [];
  if (found.kind !== "folder") return path.endsWith(".md") ? [path] : [];
  const markdown = yield* markdownBelow(path, found, reach);
  const passedOver = passedOverIn(path);
  const files: string[] = [];
  for (const file of kind === "skills" ? skillsAmong(markdown, path) : markdown) {
    if (!(yield* passedOver(file))) files.push(file);
  }
  return files;
}

/** The Markdown files, and the folders above them, that a glob matches. */
function* expandGlob(glob: string, reach: Reach): Asking<string[]> {
  const fixedPart = glob.slice(0, glob.lastIndexOf("/", glob.search(/[*?{[]/)) + 1);
  const top = resolvePath(reach.folder, fixedPart, reach.home);
  const found = yield* inspectNamed(reach.trustScope, top);
  if (found?.kind !== "folder" || !(yield* reach.mayRead(top, found))) return [];
  const paths = new Set<string>();
  for (const file of yield* markdownBelow(top, found, reach)) {
    for (let path = file; path !== top && isInside(top, path); path = dirname(path)) paths.add(path);
  }
  const matches = yield* globTest(glob.slice(fixedPart.length).replace(/\/$/, ""));
  return [...paths].filter((path) => matches(relativePath(top, path))).sort();
}

/** The prompts or the skills that some paths and globs lead to. */
export function* filesListed(items: readonly string[], kind: Kind, reach: Reach): Asking<string[]> {
  const paths: string[] = [];
  for (const item of items) {
    paths.push(...isGlob(item) ? yield* expandGlob(item, reach) : [resolvePath(reach.folder, item, reach.home)]);
  }
  return yield* collect(paths, (path) => filesAt(path, kind, reach));
}
