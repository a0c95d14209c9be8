import type { AnswerTo, Asking, Moment, QuestionKind, QuestionOf } from "../core/base/questions.ts";
import { isSwitchedOn, type Workspace } from "../core/workspace/workspace.ts";
import { mainCheckoutOf } from "../core/workspace/worktree.ts";
import type { Checksums } from "./fs/checksum.ts";
import { DiskView } from "./fs/disk_view.ts";
import { readContents } from "./fs/read_contents.ts";
import type { Git } from "./process/git.ts";
import type { BlockSettings } from "./process/blocks/run_blocks.ts";
import { type User, warn } from "./terminal/reporter.ts";

/** What the loop needs in order to answer for one call. */
export interface Answerer extends BlockSettings, User {
  readonly workspace: Workspace;
  /** What is known of the files, if `withMemory` has several parts share that. */
  readonly memory?: { disk: DiskView };
}

type Replies = { [Kind in QuestionKind]: (question: QuestionOf<Kind>) => AnswerTo<Kind> | Promise<AnswerTo<Kind>> };

function now(): Moment {
  const date = new Date();
  const minutesAhead = -date.getTimezoneOffset();
  const local = new Date(date.getTime() + minutesAhead * 60_000).toISOString().slice(0, 19).replace("T", " ");
  const zone = new Date(Math.abs(minutesAhead) * 60_000).toISOString().slice(11, 16);
  return { local: `${local} ${minutesAhead < 0 ? "-" : "+"}${zone}`, iso: date.toISOString(), id: crypto.randomUUID() };
}

/** Whether a project is trusted under its own path, for this call or from an earlier one. */
async function hasOwnTrust(project: string, { trusted, workspace }: Answerer): Promise<boolean> {
  if (trusted(project) || isSwitchedOn(workspace, "SLASH_TRUST")) return true;
  return await (await import("./fs/trust_store.ts")).isRemembered(workspace, project);
}

/** The replies for one piece of work, and a function that ends the programs which they keep running. */
function repliesFor(answerer: Answerer): { replies: Replies; close: () => void } {
  const { workspace, memory = { disk: new DiskView() } } = answerer;
  let git: Git | undefined;
  let checksums: Checksums | undefined;

  /** Only the first checksum waits for its library. */
  function withChecksums<T>(use: (known: Checksums) => T): T | Promise<T> {
    if (checksums) return use(checksums);
    return import("./fs/checksum.ts").then(({ Checksums }) => use(checksums = new Checksums()));
  }

  const replies: Replies = {
    inspect: ({ path }) => memory.disk.inspect(path),
    list: ({ path }) => memory.disk.list(path),
    read: ({ path }) => memory.disk.read(path),
    readContents: ({ reads, bytesLeft }) => readContents(reads, bytesLeft),
    async runBlocks(blocks) {
      const { runBlocks } = await import("./process/blocks/run_blocks.ts");
      // The blocks may change any file, so what is known of the files is forgotten.
      memory.disk = new DiskView();
      checksums = undefined;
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
    checksum: ({ text }) => withChecksums((known) => known.ofText(text)),
    checksumFile: ({ path }) => withChecksums((known) => known.ofFile(path)),
    async git(query) {
      git ??= new (await import("./process/git.ts")).Git();
      return await git.query(query);
    },
    async gitSettings({ project, records }) {
      const { readGitSettings } = await import("./fs/git_settings.ts");
      return readGitSettings(project, records, workspace, memory.disk);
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

/** Drops what `withMemory` has kept, after something else than the core may have written files. */
export function forgetFiles({ memory }: Answerer): void {
  if (memory) memory.disk = new DiskView();
}

/** An answerer with which all parts see each file as it first was. It is of no use once a file has been written. */
export function withMemory<Given extends Answerer>(answerer: Given): Given {
  return answerer.memory ? answerer : { ...answerer, memory: { disk: new DiskView() } };
}
