// Reads the records with which git ties a checkout to its repository. git itself need not be installed.
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../base/paths.ts";
import { ask, type Asking, inspect, read } from "../base/questions.ts";
import { isOnOtherShare } from "./network_paths.ts";

/** The path that one of git's one-line files names after `prefix`. A relative path starts in the file's folder. */
function* pathIn(file: string, prefix = ""): Asking<string | null> {
  const reading = yield* read(file);
  const line = "text" in reading ? reading.text.replace(/[\r\n]+$/, "") : "";
  if (!line || !line.startsWith(prefix)) return null;
  const path = resolve(dirname(file), line.slice(prefix.length));
  // An archive can bring these files, and they are read before trust is known.
  return isOnOtherShare(file, path) ? null : path;
}

function* realFolder(path: string | null): Asking<string | null> {
  const found = path ? yield* inspect(path) : null;
  return found?.kind === "folder" ? found.real : null;
}

/** The folder of a checkout's own records. In a submodule or a linked worktree, `.git` is a file that leads there. */
function* ownRecords(checkout: string): Asking<string | null> {
  const dotGit = join(checkout, ".git");
  return (yield* realFolder(dotGit)) ?? (yield* realFolder(yield* pathIn(dotGit, "gitdir: ")));
}

/** The folder of the records that all the worktrees of a repository share, such as its settings. */
export function* sharedRecords(checkout: string): Asking<string> {
  const dotGit = join(checkout, ".git");
  if (!(yield* inspect(dotGit))) return dotGit;
  const own = (yield* ownRecords(checkout)) ?? dotGit;
  return (yield* realFolder(yield* pathIn(join(own, "commondir")))) ?? own;
}

/** Whether the shared records list this folder as a worktree. */
function* isListedIn(shared: string, worktree: string): Asking<boolean> {
  const own = yield* ownRecords(worktree);
  if (!own || dirname(own) !== join(shared, "worktrees")) return false;
  const listed = yield* pathIn(join(own, "gitdir"));
  // The folders are compared, since any folder's `.git` could be a link to that of a real worktree.
  return listed !== null && (yield* realFolder(dirname(listed))) === worktree;
}

/** The checkout that the shared records belong to. A bare repository has none, and stands in for it. */
function* checkoutOf(shared: string): Asking<string> {
  const around = dirname(shared);
  if (basename(shared) === ".git") return around;
  // A submodule's records lie in the repository around it, and their settings say where its checkout is.
  const { checkout } = yield* ask({ kind: "gitSettings", project: around, records: shared });
  const claimed = yield* realFolder(checkout ?? around);
  return claimed && (yield* ownRecords(claimed)) === shared ? claimed : shared;
}

/**
 * The main checkout of a linked worktree, or null for any other folder. Anyone can write a `.git` file, so the main
 * checkout's own records must name the worktree. A repository of dotfiles is no project, and does not count.
 */
export function* mainCheckoutOf(folder: string, home: string): Asking<string | null> {
  if ((yield* inspect(join(folder, ".git")))?.kind !== "file") return null;
  const shared = yield* sharedRecords(folder);
  const main = (yield* isListedIn(shared, folder)) ? yield* checkoutOf(shared) : null;
  return main && !isInside(main, home) ? main : null;
}
