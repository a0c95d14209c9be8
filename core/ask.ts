/**
 * The core does no I/O. Where it needs something from outside, it yields a question as a value and is resumed with the
 * answer. `adapters/answer.ts` is the one loop that answers.
 */
export type Asking<T> = Generator<Question, T, unknown>;

export type Question =
  | { readonly kind: "inspect" | "list" | "read"; readonly path: string }
  | { readonly kind: "trusted"; readonly project: string }
  | { readonly kind: "permit"; readonly project: string; readonly reasons: readonly string[] }
  | { readonly kind: "warn"; readonly message: string }
  | GitQuestion
  | { readonly kind: "moment" }
  | { readonly kind: "load"; readonly load: () => Promise<unknown> };

export interface GitQuestion {
  readonly kind: "git";
  readonly query: "ignored" | "tracked";
  readonly project: string;
  /** Relative to the project, with forward slashes. */
  readonly paths: readonly string[];
}

export type Kind = "file" | "folder" | "other";

/** What lies at a path, with links resolved. */
export interface Found {
  readonly real: string;
  readonly kind: Kind;
}

export interface FolderEntry {
  readonly name: string;
  readonly kind: Kind | "link";
}

/** The text of a command or configuration file, or the end of a sentence that says why there is none. */
export type Reading = { readonly text: string } | { readonly problem: string };

/** Now, as `2025-04-10 09:30:00 +02:00` and in ISO form, with a random id. */
export interface Moment {
  readonly local: string;
  readonly iso: string;
  readonly id: string;
}

/** Null for what is missing, a dangling link or a loop of links. */
export function* inspect(path: string): Asking<Found | null> {
  return (yield { kind: "inspect", path }) as Found | null;
}

/** A folder's entries, sorted by name; none where there is no such folder. */
export function* list(path: string): Asking<readonly FolderEntry[]> {
  return (yield { kind: "list", path }) as FolderEntry[];
}

/** Only for what is known to be a regular file: opening a FIFO would wait for ever. */
export function* read(path: string): Asking<Reading> {
  return (yield { kind: "read", path }) as Reading;
}

export function* isTrusted(project: string): Asking<boolean> {
  return (yield { kind: "trusted", project }) as boolean;
}

/** Goes on if the project is trusted, or its user now says so; else throws the failure that names `slash trust`. */
export function* permit(project: string, reasons: readonly string[]): Asking<void> {
  yield { kind: "permit", project, reasons };
}

/** The paths that git ignores, or the files at or below them that it tracks. Null if git cannot tell. */
export function* askGit(
  query: GitQuestion["query"],
  project: string,
  paths: readonly string[],
): Asking<readonly string[] | null> {
  return (yield { kind: "git", query, project, paths }) as string[] | null;
}

export function* warn(message: string): Asking<void> {
  yield { kind: "warn", message };
}

export function* moment(): Asking<Moment> {
  return (yield { kind: "moment" }) as Moment;
}

/** A module that is loaded when first used, so that a call pays only for the libraries that its files need. */
export function lazy<T>(load: () => Promise<T>): () => Asking<T> {
  let module: T | undefined;
  return function* () {
    return module ??= (yield { kind: "load", load }) as T;
  };
}

/** The same for one function of such a module. */
export function deferred<Given extends unknown[], T>(
  load: () => Promise<(...given: Given) => Asking<T>>,
): (...given: Given) => Asking<T> {
  const loaded = lazy(load);
  return function* (...given) {
    return yield* (yield* loaded())(...given);
  };
}
