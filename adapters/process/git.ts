import { posix } from "node:path";
import type { GitQuery } from "../../core/base/questions.ts";
import { which } from "./which.ts";

/** The repository may be untrusted, so git must start no program that its settings name, and fetch nothing. */
const SAFE_OPTIONS = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "--no-optional-locks"];

/** `git check-ignore` exits with this status when none of the paths is ignored. A higher status is an error. */
const NOTHING_FOUND = 1;

function gitCommandFor({ query, paths }: GitQuery): { args: string[]; input: string[] } {
  if (query === "tracked") return { args: ["--literal-pathspecs", "ls-files", "-z", "--", ...paths], input: [] };
  // Without the `./`, git would read a name that starts with a colon as pathspec magic.
  return { args: ["check-ignore", "-z", "--stdin"], input: paths.map((path) => `./${path}\0`) };
}

async function queryGit(query: GitQuery): Promise<string[] | null> {
  const git = which("git");
  if (!git) return null;

  const { args, input } = gitCommandFor(query);
  const child = new Deno.Command(git, {
    args: [...SAFE_OPTIONS, ...args],
    cwd: query.project,
    env: { GIT_NO_LAZY_FETCH: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  // If git fails before it has read its input, its exit status says so.
  const writing = new Blob(input).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout } = await child.output();
  await writing;
  if (code > NOTHING_FOUND) return null;

  const paths = new TextDecoder().decode(stdout).split("\0").filter(Boolean);
  return paths.map((path) => path.replace(/^\.\//, ""));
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
