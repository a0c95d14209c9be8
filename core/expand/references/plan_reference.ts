import { isInside, relativePath } from "../../base/paths.ts";
import { type Asking, deferred } from "../../base/questions.ts";
import type { TrustScope } from "../../base/source.ts";
import { oneLine, trimTrailing } from "../../base/text.ts";
import { lineOf, type Word } from "../../template/arguments.ts";
import { TRAILING_PUNCTUATION } from "../../template/reference_path.ts";
import { placeholdersOf, type Reference, type Template } from "../../template/template.ts";
import { needsTrust, readsIgnored } from "../../workspace/private_paths.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { wordsFor } from "../bind.ts";
import {
  ARGUMENT,
  findTarget,
  hasArgument,
  isOffLimits,
  likelierPath,
  looksLikePath,
  type Mention,
  type MentionTarget,
  splitProse,
  withTilde,
} from "./mention.ts";
import { type Located, type Piece, type PlanState, startPlanning } from "../steps.ts";
import { proseStarts } from "./trailing_prose.ts";

const planBareContent = deferred(async () => (await import("./plan_bare_content.ts")).planBareContent);

const LONGEST_IN_WARNING = 200;
const IN_BRACKETS = /^@\[([^\]]+)\]$/;

/** The target of a mention that names something which exists. */
type FoundTarget = MentionTarget & { readonly found: Located };

function warnStaysAsTyped({ typed }: Mention, reason: string, { warnings }: PlanState): void {
  warnings.add(`${oneLine(typed, LONGEST_IN_WARNING)} stays as typed: ${reason}`);
}

/** Why something that exists cannot be inserted, or null if it can. */
function* reasonToRefuse(mention: Mention, target: FoundTarget, state: PlanState): Asking<string | null> {
  const { path, lines, found } = target;
  if (found.kind === "other") return "it is neither a file nor a folder";
  if (lines && (lines.from < 1 || lines.to < lines.from)) return "those lines are no range";
  if (yield* isOffLimits(mention, path, found, state)) {
    return "an argument cannot name a hidden file or one outside the project";
  }
  if (mention.style === "brace" && !isInside(state.trustScope.project, found.real)) {
    return "it lies outside the project";
  }
  return null;
}

/** The path as the prompt gives it: relative inside the project, and as it was written outside. */
function labelOf({ path, found }: FoundTarget, { root, project }: TrustScope): string {
  if (!isInside(project, found.path)) return trimTrailing(path, "/") || "/";
  const isOnlyInProject = found.searchFolder === project && !isInside(root, found.path);
  return relativePath(isOnlyInProject ? project : root, found.path) || ".";
}

function* planContent(mention: Mention, target: FoundTarget, state: PlanState): Asking<Piece[]> {
  const { path, lines, found } = target;
  if (mention.style === "brace") return yield* planBareContent(found, path, hasArgument(mention), state);
  const label = labelOf(target, state.trustScope);
  const isFolder = found.kind === "folder";
  return [{ kind: "read", real: found.real, isFolder, lines, label, tagged: true, fallback: mention.typed }];
}

/** Plans the reading of a target, and notes it if that needs the project's trust. */
function* planRead(mention: Mention, target: FoundTarget, state: PlanState): Asking<Piece[]> {
  const { workspace, trustScope, privateReads } = state;
  const { found } = target;
  if (needsTrust(workspace, trustScope, found.path, found.real)) privateReads.add(found.real);
  const pieces = yield* planContent(mention, target, state);
  // A path that is wholly an argument is the user's own choice, unless a link takes it elsewhere.
  const isUsersChoice = mention.pattern === ARGUMENT && found.path === found.real;
  if (pieces.length && !isUsersChoice && (yield* readsIgnored(workspace, trustScope, found.path, found))) {
    privateReads.add(found.real);
  }
  return pieces;
}

/** The pieces that take a mention's place, or null if it names nothing that exists. */
function* planMention(whole: Mention, state: PlanState): Asking<Piece[] | null> {
  const { mention, prose } = yield* splitProse(withTilde(whole), state);
  const { path, lines, found } = yield* findTarget(mention, state);
  if (!found) {
    const isMeantAsFile = mention.style !== "at" || (yield* looksLikePath(path, mention, state));
    if (isMeantAsFile) warnStaysAsTyped(mention, "there is no such file", state);
    return null;
  }
  const target = { path, lines, found };
  const refusal = yield* reasonToRefuse(mention, target, state);
  if (refusal !== null) {
    warnStaysAsTyped(mention, refusal, state);
    return [whole.typed];
  }
  const pieces = yield* planRead(mention, target, state);
  return prose ? [...pieces, prose] : pieces;
}

/** The style and the path of an argument that starts with `@`. */
function* readArgument(bare: string, state: PlanState): Asking<Pick<Mention, "style" | "path">> {
  const inBrackets = IN_BRACKETS.exec(bare)?.[1];
  // The `@` may be the first character of a folder's name, as in `@types/a.d.ts`.
  const path = yield* likelierPath(bare.slice(1), bare, state);
  if (inBrackets === undefined) return { style: "at", path };
  // The brackets may belong to the name, as in `@[id]`.
  const { found } = yield* findTarget({ style: "at", typed: bare, path, pattern: ARGUMENT }, state);
  return found ? { style: "at", path } : { style: "bracket", path: inBrackets };
}

/** Plans one argument. It is a reference if the whole of it is `@path` or `@[path]`, and otherwise text. */
function* planWord({ text, typed, isLiteral }: Word, state: PlanState): Asking<Piece[]> {
  if (!text.startsWith("@") || text.includes("\n") || isLiteral) return [typed];
  const bare = trimTrailing(text, TRAILING_PUNCTUATION);
  const { style, path } = yield* readArgument(bare, state);
  const isQuoted = typed !== text;
  const pieces = yield* planMention({ style, typed: isQuoted ? typed : bare, path, pattern: ARGUMENT }, state);
  if (!pieces) return [typed];
  const punctuation = isQuoted ? "" : text.slice(bare.length);
  return [...pieces, punctuation];
}

/** Makes one word of each `@[a path]` that the spaces in its path have split. */
function joinBracketed(words: readonly Word[]): Word[] {
  const joined: Word[] = [];
  let opening: number | null = null;
  for (const word of words) {
    if (word.text.startsWith("@")) opening = word.text.startsWith("@[") ? joined.length : null;
    if (word.isLiteral || word.typed !== word.text) opening = null;
    joined.push(word);
    if (opening === null || !word.text.includes("]")) continue;
    const parts = joined.splice(opening);
    const text = lineOf(parts);
    joined.push({ ...parts[0]!, text, typed: text });
    opening = null;
  }
  return joined;
}

/** Plans arguments that go into the prompt as they were typed, except that each `@path` among them is a reference. */
export function* planWords(words: readonly Word[], state: PlanState): Asking<Piece[]> {
  if (!words.some(({ text }) => text.startsWith("@"))) return [lineOf(words)];
  const pieces: Piece[] = [];
  for (const [index, word] of joinBracketed(words).entries()) {
    pieces.push(index === 0 ? "" : word.gap);
    pieces.push(...yield* planWord(word, state));
  }
  return pieces;
}

/** Whether a reference has placeholders for arguments, and all of them are empty. */
function lacksArguments({ path }: Reference, state: PlanState): boolean {
  const placeholders = placeholdersOf(path).filter(({ slot }) => slot.kind !== "value");
  const words = placeholders.flatMap(({ slot }) => wordsFor(slot, state));
  return placeholders.length > 0 && words.every(({ text }) => text === "");
}

/** The East Asian prose after a reference's last placeholder, which stays when the reference is left out. */
function proseAfter({ path, around: [, after] }: Reference): Piece[] {
  const last = path.at(-1);
  if (last?.kind !== "text" || after) return [];
  const filled = ARGUMENT + last.text;
  return proseStarts(filled).slice(0, 1).map((start) => filled.slice(start));
}

function textWithoutArguments(part: Reference["path"][number]): string {
  if (part.kind === "text") return part.text;
  return part.slot.kind === "value" ? part.slot.value : part.unfilled ?? "";
}

/** A piece of a reference's path. A bare `@src\a.ts` that was written on Windows means the same file on every system. */
export function portableText(text: string, { around: [, closer] }: Reference): string {
  return closer ? text : text.replaceAll("\\", "/");
}

function fillPlaceholders(reference: Reference, state: PlanState): Mention {
  const { style, path: parts, around: [before, after] } = reference;
  let filled = "";
  let path = "";
  let pattern = "";
  for (const part of parts) {
    const words = part.kind === "text" || part.slot.kind === "value" ? [] : wordsFor(part.slot, state);
    const text = words.length ? lineOf(words) : textWithoutArguments(part);
    filled += text;
    const inPath = part.kind === "text" ? portableText(text, reference) : text;
    // A single argument goes into the path without the quotes that it was typed with.
    path += words.length === 1 ? words[0]!.text : inPath;
    pattern += words.length ? ARGUMENT : inPath.replaceAll(ARGUMENT, "");
  }
  return { style, typed: before + filled + after, path, pattern };
}

/** The pieces that take the place of a reference in a template. */
export function* planReference(reference: Reference, state: PlanState): Asking<Piece[]> {
  // A reference with nothing to refer to is left out whole, so that no bare `@` is left behind.
  if (lacksArguments(reference, state)) return proseAfter(reference);
  const mention = fillPlaceholders(reference, state);
  let { path } = mention;
  // Someone who gives `@a.ts` to `@$1` means the file `a.ts`, unless there is one whose name starts with the `@`.
  if (mention.pattern.startsWith(ARGUMENT) && path.startsWith("@")) {
    path = yield* likelierPath(path, path.slice(1), state);
  }
  const pieces = yield* planMention({ ...mention, path }, state);
  return pieces ?? [mention.typed];
}

/** Plans a reference as in a call without arguments, to see what it would insert and what it would warn of. */
export function* tryReference(
  reference: Reference,
  template: Template,
  trustScope: TrustScope,
  workspace: Workspace,
): Asking<{ pieces: Piece[]; warnings: string[] }> {
  const state = startPlanning({ words: [], named: new Map(), workspace, trustScope, template });
  const pieces = yield* planReference(reference, state);
  return { pieces, warnings: [...state.warnings] };
}
