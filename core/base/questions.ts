import type { TrustScope } from "./source.ts";

/**
 * The core does no I/O. A function that needs something from outside is a generator: it yields a question as a value,
 * and is resumed with the answer. `adapters/answer.ts` is the one loop that answers; tests answer from memory.
 *
 * @example
 * function* firstLine(path: string): Asking<string | null> {
 *   const result = yield* read(path);
 *   return "text" in result ? result.text.split("\n")[0]! : null;
 * }
 */
export type Asking<T> = Generator<Question, T, unknown>;

export type FileKind = "file" | "folder" | "other";

/** What lies at a path. */
export interface PathInfo {
  /** The path with its links resolved, and each name spelt as it was saved. */
  readonly real: string;
  readonly kind: FileKind;
  /** Set for a file that has several hard links, and the same for all of them. */
  readonly inode?: string;
}

export interface FolderEntry {
  readonly name: string;
  readonly kind: FileKind | "link";
}

/** The text of a file, or a phrase such as "is not UTF-8 text" that says why there is none. */
export type ReadResult = { readonly text: string } | { readonly problem: string };

/** A folder's entries, or a phrase such as "cannot be listed: permission denied" that says why there are none. */
export type ListResult = { readonly entries: readonly FolderEntry[] } | { readonly problem: string };

/** A file's checksum and run bit, or a phrase that says why it cannot be read. */
export type FileChecksum = { readonly sum: string; readonly canRun: boolean } | { readonly problem: string };

/** The present time, and a random id to go with it. */
export interface Moment {
  /** As in `2025-04-10 09:30:00 +02:00`. */
  readonly local: string;
  readonly iso: string;
  readonly id: string;
}

export interface GitQuery {
  readonly query: "ignored" | "tracked";
  readonly project: string;
  /** Relative to the project, with forward slashes. */
  readonly paths: readonly string[];
}

/** What git's settings say about a repository. */
export interface GitSettings {
  /** The ignore files that apply besides each `.gitignore`. A later one overrides an earlier one. */
  readonly excludeFiles: readonly string[];
  readonly ignoresCase: boolean;
  /** The folder of the checkout, if the settings name one, as those of a submodule do. */
  readonly checkout?: string;
}

/** A request in JSON-RPC, made from the results of the requests before it. */
export type RpcRequest = (results: readonly unknown[]) => { readonly method: string; readonly params: object };

/** Each question, as a function from what is asked to the answer. `core/expand/expand.ts` adds two of its own. */
export interface Questions {
  inspect(question: { path: string }): PathInfo | null;
  list(question: { path: string }): ListResult;
  read(question: { path: string }): ReadResult;
  checksum(question: { text: string }): string;
  checksumFile(question: { path: string }): FileChecksum;
  git(question: GitQuery): readonly string[] | null;
  /** A repository's settings, read without git. `records` is the folder that holds them, such as `.git`. */
  gitSettings(question: { project: string; records: string }): GitSettings;
  /** What a program on `PATH` prints for `--version`. */
  programVersion(question: { program: string }): string;
  /** Starts a program that speaks JSON-RPC, a message a line, and gives the results of these requests. */
  callProgram(question: { argv: readonly string[]; requests: readonly RpcRequest[] }): readonly unknown[];
  isTrusted(question: { project: string }): boolean;
  /** Records that the project is trusted from now on. */
  rememberTrust(question: { project: string }): void;
  askUser(question: { text: string }): string | null;
  warn(question: { message: string }): void;
  moment(question: object): Moment;
  load(question: { load: () => Promise<unknown> }): unknown;
}

export type QuestionKind = keyof Questions;
export type QuestionOf<Kind extends QuestionKind> = { readonly kind: Kind } & Parameters<Questions[Kind]>[0];
export type AnswerTo<Kind extends QuestionKind> = ReturnType<Questions[Kind]>;
export type Question = { [Kind in QuestionKind]: QuestionOf<Kind> }[QuestionKind];

/** A generator has one type for all that it is resumed with, so this is the one place that narrows an answer. */
export function* ask<Asked extends Question>(question: Asked): Asking<AnswerTo<Asked["kind"]>> {
  return (yield question) as AnswerTo<Asked["kind"]>;
}

/** Runs a step, and has `reply` answer each of its questions. To pass a question on, `reply` yields that question. */
export function* intercept<T>(step: Asking<T>, reply: (question: Question) => Asking<unknown>): Asking<T> {
  let next = step.next();
  while (!next.done) next = step.next(yield* reply(next.value));
  return next.value;
}

/** What lies at a path. Null if nothing does, and for a dangling link or a loop of links. */
export function inspect(path: string): Asking<PathInfo | null> {
  return ask({ kind: "inspect", path });
}

/** A folder's entries, sorted by name. There are none if there is no such folder. */
export function tryList(path: string): Asking<ListResult> {
  return ask({ kind: "list", path });
}

/** The same as `tryList`, for work that can go on without the folder. One that cannot be listed gives a warning. */
export function* list(path: string): Asking<readonly FolderEntry[]> {
  const listing = yield* tryList(path);
  if ("entries" in listing) return listing.entries;
  yield* warn(`${path} ${listing.problem}`);
  return [];
}

/** Reads a regular file. Anything else, such as a FIFO, gives a problem. */
export function read(path: string): Asking<ReadResult> {
  return ask({ kind: "read", path });
}

/** A short text that changes if this one does, other than in its line ends. */
export function checksum(text: string): Asking<string> {
  return ask({ kind: "checksum", text });
}

/** The same for a regular file, which may be binary. */
export function checksumFile(path: string): Asking<FileChecksum> {
  return ask({ kind: "checksumFile", path });
}

/** The paths that git ignores, or the files at or below them that it tracks. Null if git cannot tell. */
export function askGit(query: GitQuery): Asking<readonly string[] | null> {
  return ask({ kind: "git", ...query });
}

export function isTrusted(project: string): Asking<boolean> {
  return ask({ kind: "isTrusted", project });
}

/** Whether a file is the user's own, or belongs to a project that is trusted. */
export function* isUsersOrTrusted({ kind, owner }: TrustScope): Asking<boolean> {
  return kind === "user" || (yield* isTrusted(owner));
}

/** The line that the user types in reply. Null if there is no terminal to ask on. */
export function askUser(text: string): Asking<string | null> {
  return ask({ kind: "askUser", text });
}

export function warn(message: string): Asking<void> {
  return ask({ kind: "warn", message });
}

export function moment(): Asking<Moment> {
  return ask({ kind: "moment" });
}

/** A module that is loaded when it is first used, so that a call pays only for the libraries that its files need. */
export function lazy<Module>(load: () => Promise<Module>): () => Asking<Module> {
  let module: Module | undefined;
  return function* () {
    module ??= (yield* ask({ kind: "load", load })) as Module;
    return module;
  };
}

/** The same as `lazy`, for one generator function of a module. */
export function deferred<Given extends unknown[], Result>(
  load: () => Promise<(...given: Given) => Asking<Result>>,
): (...given: Given) => Asking<Result> {
  const loadFunction = lazy(load);
  return function* (...given) {
    const loaded = yield* loadFunction();
    return yield* loaded(...given);
  };
}
