import { posix } from "node:path";
import type { GitQuery } from "../../core/base/questions.ts";
import { which } from "./which.ts";

/** The repository may be untrusted, so git must start no program that its settings name, and fetch nothing. */
const SAFE_OPTIONS = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "--no-optional-locks"];

/** Git waits for ever if one of its files is a FIFO. */
const TIME_LIMIT_MS = 3000;
/** `git check-ignore` exits with this status when none of the paths is ignored, and so may a git that is broken. */
const NOTHING_FOUND = 1;
/** One line of `git check-ignore --verbose -z`: an ignore file, a line number, the pattern that matched, and a path. */
const VERDICT = /[^\0]*\0[^\0]*\0([^\0]*)\0[^\0]*\0/g;

interface GitOutput {
  readonly status: number;
  readonly text: string;
}

/** Runs git to its end. Null if there is no git or it cannot start, and as soon as `signal` is aborted. */
async function runGit(args: string[], input: string[], cwd: string, signal: AbortSignal): Promise<GitOutput | null> {
  const git = which("git");
  if (!git) return null;
  try {
    const child = new Deno.Command(git, {
      args: [...SAFE_OPTIONS, ...args],
      cwd,
      env: { GIT_NO_LAZY_FETCH: "1" },
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
      signal,
    }).spawn();
    // If git fails before it has read its input, its output shows that.
    new Blob(input).stream().pipeTo(child.stdin).catch(() => {});
    // The signal ends git, but a process that git started may still hold the output open.
    const aborted = new Promise<null>((resolve) => signal.addEventListener("abort", () => resolve(null)));
    const output = await Promise.race([child.output(), aborted]);
    return output && { status: output.code, text: new TextDecoder().decode(output.stdout) };
  } catch {
    return null;
  }
}

async function listTracked({ project, paths }: GitQuery, signal: AbortSignal): Promise<string[] | null> {
  const output = await runGit(["--literal-pathspecs", "ls-files", "-z", "--", ...paths], [], project, signal);
  return output?.status === 0 ? output.text.split("\0").filter(Boolean) : null;
}

/** Git is asked for a verdict on every path, so that its silence is never taken to mean that nothing is ignored. */
async function listIgnored({ project, paths }: GitQuery, signal: AbortSignal): Promise<string[] | null> {
  // Without the `./`, git would read a name that starts with a colon as pathspec magic.
  const input = paths.map((path) => `./${path}\0`);
  const output = await runGit(["check-ignore", "--verbose", "--non-matching", "-z", "--stdin"], input, project, signal);
  if (!output || output.status > NOTHING_FOUND) return null;
  const patterns = Array.from(output.text.matchAll(VERDICT), ([, pattern]) => pattern!);
  if (patterns.length !== paths.length) return null;
  return paths.filter((_, index) => patterns[index] !== "" && !patterns[index]!.startsWith("!"));
}

/** The projects in which git ran out of time. Git is not started there again, since each question would wait as long. */
const stalled = new Set<string>();

async function queryGit(query: GitQuery): Promise<string[] | null> {
  if (stalled.has(query.project)) return null;
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  const paths = await (query.query === "tracked" ? listTracked(query, signal) : listIgnored(query, signal));
  if (signal.aborted) stalled.add(query.project);
  return paths;
}

/** After this many questions, it is quicker to have git list all that it tracks than to start it for each file. */
const QUESTIONS_BEFORE_LISTING = 4;

/** The files that git tracks in a project, and the folders that they lie in. */
async function trackedPaths(project: string): Promise<Set<string>> {
  const tracked = new Set<string>();
  for (const file of await queryGit({ query: "tracked", project, paths: ["."] }) ?? []) {
    for (let path = file; path !== "." && !tracked.has(path); path = posix.dirname(path)) tracked.add(path);
  }
  return tracked;
}

/** Asks git during one piece of work, which may have a question for each of hundreds of linked skills. */
export class Git {
  private questions = 0;
  private readonly trackedByProject = new Map<string, Set<string>>();

  /** Returns those of the paths that git ignores, or that it tracks. Null if there is no git, or it cannot tell. */
  async query(query: GitQuery): Promise<string[] | null> {
    this.questions++;
    if (query.query !== "ignored" || this.questions <= QUESTIONS_BEFORE_LISTING) return await queryGit(query);

    const tracked = this.trackedByProject.get(query.project) ?? await trackedPaths(query.project);
    this.trackedByProject.set(query.project, tracked);
    // Git never ignores what it tracks.
    const paths = query.paths.filter((path) => !tracked.has(path));
    return paths.length ? await queryGit({ ...query, paths }) : [];
  }
}
