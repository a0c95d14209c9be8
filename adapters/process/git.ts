// Asks git which files it ignores or tracks. One piece of work may ask about each of hundreds of files, so git is
// started a few times for each project, and never once for each file.
import { posix } from "node:path";
import type { GitQuery } from "../../core/base/questions.ts";
import { within } from "./time.ts";
import { which } from "./which.ts";

/** The repository may be untrusted, so git must start no program that its settings name, and fetch nothing. */
const SAFE_OPTIONS = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "--no-optional-locks"];

/** Git waits for ever if one of its files is a FIFO. */
const TIME_LIMIT_SECONDS = 3;
/** Git fails on some paths, such as one in a submodule. After this many failures in a project it is asked no more. */
const MOST_FAILURES = 3;
/** A verdict of `git check-ignore` has an ignore file, a line number, the pattern that matched, and the path. */
const VERDICT_FIELDS = 4;
const PATTERN_FIELD = 2;

/** The projects in which git ran out of time. Git is not started there again, since each question would wait as long. */
const stalled = new Set<string>();

/** A running git, whose input and output are fields that each end in a NUL. */
class GitProcess {
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #output: ReadableStreamDefaultReader<Uint8Array>;

  /** Throws if there is no git, or it cannot start. */
  constructor(private readonly project: string, args: readonly string[]) {
    const git = which("git");
    if (!git || stalled.has(project)) throw new Error("git cannot be asked");
    this.#child = new Deno.Command(git, {
      args: [...SAFE_OPTIONS, ...args],
      cwd: project,
      env: { GIT_NO_LAZY_FETCH: "1", GIT_FLUSH: "1" },
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#output = this.#child.stdout.getReader();
  }

  /** Sends some fields, and reads `count` in return. Throws if git ends before it has given them. */
  async exchange(fields: readonly string[], count: number): Promise<string[]> {
    // If git fails before it has read its input, its output shows that.
    this.#input.write(new TextEncoder().encode(`${fields.join("\0")}\0`)).catch(() => {});
    const reply = await this.#inTime(this.#read(count));
    if (reply.length !== count) throw new Error("git gave no whole answer");
    return reply;
  }

  /** All the fields that git prints. Throws if git fails. */
  async readToEnd(): Promise<string[]> {
    this.#input.close().catch(() => {});
    const [fields, { success }] = await this.#inTime(Promise.all([this.#read(Infinity), this.#child.status]));
    if (!success) throw new Error("git failed");
    return fields;
  }

  /** Git ends when its input does. Its output would stay open for as long as slash runs, so that is closed too. */
  close(): void {
    this.#input.close().catch(() => {});
    this.#output.cancel().catch(() => {});
  }

  async #read(count: number): Promise<string[]> {
    const decoder = new TextDecoder();
    const fields: string[] = [];
    let unfinished = "";
    while (fields.length < count) {
      const { done, value } = await this.#output.read();
      if (done) break;
      const parts = (unfinished + decoder.decode(value, { stream: true })).split("\0");
      unfinished = parts.pop()!;
      for (const part of parts) fields.push(part);
    }
    return fields;
  }

  #inTime<T>(work: Promise<T>): Promise<T> {
    return within(work, TIME_LIMIT_SECONDS, () => {
      stalled.add(this.project);
      try {
        this.#child.kill();
      } catch { /* Git has ended, and a process that it started holds the output open. */ }
      return new Error("git ran out of time");
    });
  }
}

/** The files that git tracks at or below each path. */
function byAncestor(files: readonly string[]): Map<string, string[]> {
  const below = new Map<string, string[]>([[".", [...files]]]);
  for (const file of files) {
    for (let path = file.normalize(); path !== "."; path = posix.dirname(path)) {
      if (!below.has(path)) below.set(path, []);
      below.get(path)!.push(file);
    }
  }
  return below;
}

/** Asks git about one project. Each question throws if git cannot tell. */
class ProjectGit {
  failures = 0;
  /** A `git check-ignore`, which stays for further questions. */
  #checker?: GitProcess;
  #hasListed = false;
  #allTracked?: Map<string, string[]>;

  constructor(private readonly project: string) {}

  /** Git is asked for a verdict on every path, so that its silence is never taken to mean that nothing is ignored. */
  async ignored(paths: readonly string[]): Promise<string[]> {
    this.#checker ??= new GitProcess(this.project, ["check-ignore", "--verbose", "--non-matching", "-z", "--stdin"]);
    // Without the `./`, git would read a name that starts with a colon as pathspec magic.
    const fields = await this.#checker.exchange(paths.map((path) => `./${path}`), paths.length * VERDICT_FIELDS);
    return paths.filter((_, index) => {
      const pattern = fields[index * VERDICT_FIELDS + PATTERN_FIELD]!;
      return pattern !== "" && !pattern.startsWith("!");
    });
  }

  /** Most calls have one such question. Only for a second is it worth having git list all that it tracks. */
  async tracked(paths: readonly string[]): Promise<string[]> {
    if (!this.#hasListed) return await this.#listFiles(paths);
    const all = this.#allTracked ??= byAncestor(await this.#listFiles(["."]));
    return paths.flatMap((path) => all.get(path.normalize()) ?? []);
  }

  close(): void {
    this.#checker?.close();
    this.#checker = undefined;
  }

  #listFiles(paths: readonly string[]): Promise<string[]> {
    this.#hasListed = true;
    return new GitProcess(this.project, ["--literal-pathspecs", "ls-files", "-z", "--", ...paths]).readToEnd();
  }
}

/** Asks git during one piece of work, one question at a time. Call `close` when the work is done. */
export class Git {
  readonly #projects = new Map<string, ProjectGit>();

  /** Returns those of the paths that git ignores, or that it tracks. Null if there is no git, or it cannot tell. */
  async query({ query, project, paths }: GitQuery): Promise<string[] | null> {
    const git = this.#projects.get(project) ?? new ProjectGit(project);
    this.#projects.set(project, git);
    if (git.failures >= MOST_FAILURES) return null;
    try {
      return await git[query](paths);
    } catch {
      git.failures++;
      git.close();
      return null;
    }
  }

  close(): void {
    for (const git of this.#projects.values()) git.close();
  }
}
