import type { AnswerTo, Asking, ListResult, Moment, QuestionKind, QuestionOf } from "../core/base/questions.ts";
import { isSwitchedOn, type Workspace } from "../core/workspace/workspace.ts";
import { mainCheckoutOf } from "../core/workspace/worktree.ts";
import { inspectPath, listFolder, readText, systemReason } from "./fs/files.ts";
import { readContents } from "./fs/read_contents.ts";
import type { Listings } from "./fs/real_path.ts";
import type { Git } from "./process/git.ts";
import type { BlockSettings } from "./process/run_blocks.ts";
import { type User, warn } from "./terminal/reporter.ts";

/** What the loop needs in order to answer for one call. */
export interface Answerer extends BlockSettings, User {
  readonly workspace: Workspace;
}

type Replies = { [Kind in QuestionKind]: (question: QuestionOf<Kind>) => AnswerTo<Kind> | Promise<AnswerTo<Kind>> };

function now(): Moment {
  const date = new Date();
  const minutesAhead = -date.getTimezoneOffset();
  const local = new Date(date.getTime() + minutesAhead * 60_000).toISOString().slice(0, 19).replace("T", " ");
  const zone = new Date(Math.abs(minutesAhead) * 60_000).toISOString().slice(11, 16);
  return { local: `${local} ${minutesAhead < 0 ? "-" : "+"}${zone}`, iso: date.toISOString(), id: crypto.randomUUID() };
}

function listingOf(path: string): ListResult {
  try {
    return { entries: listFolder(path) };
  } catch (error) {
    return { problem: `cannot be listed: ${systemReason(error)}` };
  }
}

/** A reply to questions about paths, which looks at each path only once. */
function remembering<T>(look: (path: string) => T): (question: { path: string }) => T {
  const known = new Map<string, T>();
  return ({ path }) => {
    if (!known.has(path)) known.set(path, look(path));
    return known.get(path)!;
  };
}

function fileReplies(): Pick<Replies, "inspect" | "list" | "read"> {
  const listings: Listings = new Map();
  const inspect = remembering((path) => inspectPath(path, listings));
  return { inspect, list: remembering(listingOf), read: remembering(readText) };
}

/** Whether a project is trusted under its own path, for this call or from an earlier one. */
async function hasOwnTrust(project: string, { trusted, workspace }: Answerer): Promise<boolean> {
  if (trusted(project) || isSwitchedOn(workspace, "SLASH_TRUST")) return true;
  return await (await import("./fs/trust_store.ts")).isRemembered(workspace, project);
}

/** The replies for one piece of work, and a function that ends the programs which they keep running. */
function repliesFor(answerer: Answerer): { replies: Replies; close: () => void } {
  const { workspace } = answerer;
  let git: Git | undefined;
  const replies: Replies = {
    ...fileReplies(),
    readContents: ({ reads, bytesLeft }) => readContents(reads, bytesLeft),
    async runBlocks(blocks) {
      const { runBlocks } = await import("./process/run_blocks.ts");
      // The blocks may change any file, so what is known of the files is forgotten.
      Object.assign(replies, fileReplies());
      git?.close();
      git = undefined;
      return await runBlocks(blocks, answerer);
    },
    async programVersion({ program }) {
      const { programVersion } = await import("./process/programs.ts");
      return await programVersion(program, answerer);
    },
    async callProgram({ argv, requests }) {
      const { callProgram } = await import("./process/call_program.ts");
      return await callProgram(argv, requests, answerer);
    },
    checksum: async ({ text }) => (await import("./fs/checksum.ts")).checksum(text),
    checksumFile: async ({ path }) => (await import("./fs/checksum.ts")).checksumFile(path),
    async git(query) {
      git ??= new (await import("./process/git.ts")).Git();
      return await git.query(query);
    },
    async gitSettings({ project, records }) {
      const { readGitSettings } = await import("./fs/git_settings.ts");
      return readGitSettings(project, records, workspace);
    },
    async isTrusted({ project }) {
      if (await hasOwnTrust(project, answerer)) return true;
      const main = await runToEnd(mainCheckoutOf(project, workspace.home), replies);
      return main !== null && await hasOwnTrust(main, answerer);
    },
    rememberTrust: async ({ project }) => await (await import("./fs/trust_store.ts")).remember(workspace, project),
    askUser: ({ text }) => answerer.ask(text),
    warn: ({ message }) => warn(answerer, message),
    moment: now,
    load: ({ load }) => load(),
  };
  return { replies, close: () => git?.close() };
}

function reply<Kind extends QuestionKind>(replies: Replies, question: QuestionOf<Kind>): unknown {
  return replies[question.kind](question);
}

async function runToEnd<T>(asking: Asking<T>, replies: Replies): Promise<T> {
  let step = asking.next();
  while (!step.done) {
    const value = reply(replies, step.value);
    // Most answers are there at once, and awaiting each would slow every start.
    step = value instanceof Promise
      ? await value.then((result) => asking.next(result), (error) => asking.throw(error))
      : asking.next(value);
  }
  return step.value;
}

/** Runs a part of the core to its end, answering its questions. The part sees each file as it first was. */
export function answer<T>(asking: Asking<T>, answerer: Answerer): Promise<T> {
  return answerLoop(answerer)(asking);
}

/** The same as `answer`, for several parts that read the same files. None may run after a file has been written. */
export function answerLoop(answerer: Answerer): <T>(asking: Asking<T>) => Promise<T> {
  const { replies, close } = repliesFor(answerer);
  return (asking) => runToEnd(asking, replies).finally(close);
}
