import type { GitQuery } from "../../core/base/questions.ts";
import { which } from "./which.ts";

/** The repository may be untrusted, so git must start no program that its settings name, and fetch nothing. */
const SAFE_OPTIONS = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "--no-optional-locks"];

/** Those of the paths that git ignores, or tracks. Null if there is no git, or it cannot tell. */
export async function queryGit({ query, project, paths }: GitQuery): Promise<string[] | null> {
  const git = which("git");
  if (!git) return null;
  const args = query === "ignored"
    ? ["check-ignore", "-z", "--stdin"]
    : ["--literal-pathspecs", "ls-files", "-z", "--", ...paths];
  const child = new Deno.Command(git, {
    args: [...SAFE_OPTIONS, ...args],
    cwd: project,
    env: { GIT_NO_LAZY_FETCH: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  // The `./` keeps a name that starts with a colon from being read as an option of the path.
  const input = new Blob(query === "ignored" ? paths.map((path) => `./${path}\0`) : []);
  const [{ code, stdout }] = await Promise.all([child.output(), input.stream().pipeTo(child.stdin).catch(() => {})]);
  // check-ignore ends with 1 when it finds nothing.
  if (code > 1) return null;
  return new TextDecoder().decode(stdout).split("\0").filter(Boolean).map((path) => path.replace(/^\.\//, ""));
}
