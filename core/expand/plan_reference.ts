import { isHiddenName, isInside, relativePath, resolvePath } from "../base/paths.ts";
import { askGit, type Asking, deferred, inspect, isTrusted, type PathInfo } from "../base/questions.ts";
import type { TrustScope } from "../base/source.ts";
import { oneLine, trimTrailing } from "../base/text.ts";
import type { Word } from "../template/arguments.ts";
import { splitRange, TRAILING_PUNCTUATION } from "../template/reference_path.ts";
import { type Placeholder, placeholdersOf, type Reference, type Template } from "../template/template.ts";
import { needsTrust, readsIgnored } from "../workspace/private_paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { textFor, wordsFor } from "./bind.ts";
import type { Located, Piece, PlanState } from "./steps.ts";

const planBare = deferred(async () => (await import("./plan_bare_content.ts")).planBare);
const LONGEST_PATH = 4096;

/** A reference with its placeholders filled. */
interface Mention {
  readonly style: Reference["style"];
  readonly typed: string;
  readonly path: string;
  /** The path with a NUL wherever an argument stands; the same as `path` if none does. */
  readonly authored: string;
}

function* locate(path: string, bases: readonly string[], home: string): Asking<Located | null> {
  for (const base of path && path.length <= LONGEST_PATH && !path.includes("\0") ? new Set(bases) : []) {
    const full = resolvePath(base, path, home);
    const found = yield* inspect(full);
    if (found) return { ...found, base, path: full };
  }
  return null;
}

/** Whether an argument led out of the project, or to something hidden that the template does not itself name. */
function* isOffLimits(
  { authored, style }: Mention,
  path: string,
  found: Located,
  { trustScope, workspace }: PlanState,
): Asking<boolean> {
  if (!isInside(trustScope.project, found.real)) return true;
  const fixed = authored.slice(0, authored.lastIndexOf("/", authored.indexOf("\0")) + 1);
  const start = (yield* inspect(resolvePath(found.base, fixed, workspace.home)))?.real;
  const below = relativePath(start && isInside(start, found.real) ? start : trustScope.project, found.real);
  const byAuthor = authored.slice(fixed.length).split("/");
  const byName = isInside(trustScope.project, path) ? path.slice(trustScope.project.length) : path.slice(fixed.length);
  const isHidden = `${below}/${byName}`.split(/[\\/]/).some((name) => isHiddenName(name) && !byAuthor.includes(name));
  // A folder's contents may be more than what git tracks in it.
  const readsContents = style === "brace" && found.kind === "folder";
  return isHidden && (readsContents || !(yield* isTrackedInTrusted(found, trustScope)));
}

/** A file that git tracks is no secret, unless an untrusted project put it there to be named. */
function* isTrackedInTrusted({ real }: PathInfo, { project }: TrustScope): Asking<boolean> {
  if (!(yield* isTrusted(project))) return false;
  const tracked = yield* askGit({ query: "tracked", project, paths: [relativePath(project, real)] });
  return tracked !== null && tracked.length > 0;
}

/** Where a reference's path is looked up, in order. */
function basesFor(authored: string, { workspace, trustScope, template }: PlanState): string[] {
  const first = authored.startsWith("\0") ? workspace.cwd : template.referenceFolder;
  return [...first ? [first] : [], trustScope.root, trustScope.project];
}

/** Of the paths that an argument may mean, the first that is there, or else the first. */
function* likeliestPath(paths: readonly [string, string], planning: PlanState): Asking<string> {
  for (const path of new Set(paths)) {
    const bases = basesFor("\0", planning);
    if (yield* locate(splitRange(path, false).path, bases, planning.workspace.home)) return path;
  }
  return paths[0];
}

function* looksLikePath(path: string, bases: readonly string[], home: string): Asking<boolean> {
  if (/[^/.]\.[a-z][a-z\d]{0,9}$/i.test(path)) return true;
  const folder = /^(?:~\/)?[^/]+(?=\/)/.exec(path)?.[0];
  return folder !== undefined && (yield* locate(folder, bases, home))?.kind === "folder";
}

function labelOf(found: Located, path: string, { trustScope }: PlanState): string {
  const from = isInside(trustScope.root, found.path) || found.base !== trustScope.project
    ? trustScope.root
    : trustScope.project;
  return isInside(trustScope.project, found.path)
    ? relativePath(from, found.path) || "."
    : trimTrailing(path, "/") || "/";
}

function* planMention(mention: Mention, planning: PlanState): Asking<Piece[] | null> {
  const { workspace, trustScope, warnings, privateReads } = planning;
  const { style, typed, authored } = mention;
  const stay = (why: string): Piece[] => (warnings.add(`${oneLine(typed, 200)} stays as typed: ${why}`), [typed]);
  const bases = basesFor(authored, planning);

  // A file may really have `#1` or `:2` at the end of its name.
  const ranged = style === "brace"
    ? { path: mention.path, lines: null }
    : splitRange(mention.path, style === "bracket");
  const exact = ranged.path === mention.path ? null : yield* locate(mention.path, bases, workspace.home);
  const { path, lines } = exact ? { path: mention.path, lines: null } : ranged;
  const found = exact ?? (yield* locate(path, bases, workspace.home));
  if (!found) {
    if (style !== "at" || (yield* looksLikePath(path, bases, workspace.home))) stay("there is no such file");
    return null;
  }
  if (found.kind === "other") return stay("it is neither a file nor a folder");
  if (lines && (lines.from < 1 || lines.to < lines.from)) return stay("those lines are no range");
  if (authored.includes("\0") && (yield* isOffLimits(mention, path, found, planning))) {
    return stay("an argument cannot name a hidden file or one outside the project");
  }
  if (style === "brace" && !isInside(trustScope.project, found.real)) return stay("it lies outside the project");

  if (needsTrust(workspace, trustScope, found.path, found.real)) privateReads.add(found.real);
  // A path that is wholly an argument is the user's own choice, unless a link takes it elsewhere.
  const isUsersChoice = authored === "\0" && found.path === found.real;
  const pieces = style === "brace" ? yield* planBare(found, path, authored.includes("\0"), planning) : null;
  if (pieces?.length !== 0 && !isUsersChoice && (yield* readsIgnored(workspace, trustScope, found.path, found))) {
    privateReads.add(found.real);
  }
  if (pieces) return pieces;
  const label = labelOf(found, path, planning);
  return [{ kind: "read", real: found.real, isFolder: found.kind === "folder", lines, label, tagged: true, typed }];
}

/** Words as text, where each that is `@path`, whole, is a reference. */
export function* planWords(words: readonly Word[], planning: PlanState): Asking<Piece[]> {
  const pieces: Piece[] = [];
  for (const [index, { text, typed, gap, piped }] of words.entries()) {
    const bare = trimTrailing(text, TRAILING_PUNCTUATION);
    let read: Piece[] | null = null;
    if (text.startsWith("@") && !text.includes("\n") && !piped) {
      // The `@` may be the first character of a folder's name, as in `@types/a.d.ts`.
      const path = yield* likeliestPath([bare.slice(1), bare], planning);
      read = yield* planMention({ style: "at", typed: typed === text ? bare : typed, path, authored: "\0" }, planning);
    }
    pieces.push(index ? gap : "", ...read ? [...read, typed === text ? text.slice(bare.length) : ""] : [typed]);
  }
  return pieces;
}

export function* planReference({ style, path: parts, around }: Reference, planning: PlanState): Asking<Piece[]> {
  const placeholders = placeholdersOf(parts).filter(({ slot }) => slot.kind !== "value");
  const isGiven = ({ slot }: Placeholder) => wordsFor(slot, planning).some(({ text }) => text !== "");
  // A reference with nothing to refer to is left out whole, so that no bare `@` is left behind.
  if (placeholders.length && !placeholders.some(isGiven)) return [];

  let filled = "";
  let path = "";
  let authored = "";
  for (const part of parts) {
    const words = part.kind === "text" || part.slot.kind === "value" ? [] : wordsFor(part.slot, planning);
    const text = part.kind === "text" ? part.text : textFor(part, planning);
    filled += text;
    path += words.length === 1 ? words[0]!.text : text;
    authored += words.length ? "\0" : text.replaceAll("\0", "");
  }
  // Someone who gives `@a.ts` to `@$1` means the file `a.ts`, unless there is one whose name starts with the `@`.
  if (authored.startsWith("\0") && path.startsWith("@")) path = yield* likeliestPath([path, path.slice(1)], planning);
  const typed = around[0] + filled + around[1];
  return (yield* planMention({ style, typed, path, authored }, planning)) ?? [typed];
}

/** What planning makes of a reference that no argument has a part in. */
export function* tryReference(
  reference: Reference,
  template: Template,
  trustScope: TrustScope,
  workspace: Workspace,
): Asking<{ pieces: Piece[]; warnings: string[] }> {
  const warnings = new Set<string>();
  const pieces = yield* planReference(reference, {
    workspace,
    trustScope,
    template,
    words: [],
    named: new Map(),
    warnings,
    privateReads: new Set(),
  });
  return { pieces, warnings: [...warnings] };
}
