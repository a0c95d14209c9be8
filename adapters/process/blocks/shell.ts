import { basename, delimiter, join } from "node:path";
import { Failure } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { byteLength, oneLine, shellQuote } from "../../../core/base/text.ts";
import type { ParentCall } from "../../../core/expand/call_chain.ts";
import type { Report } from "../../../core/expand/inner_failure.ts";
import type { BlockResult } from "../../../core/expand/render.ts";
import type { RunStep } from "../../../core/expand/steps.ts";
import { shellAssignment, shellParameters } from "../../../core/shell/assignment.ts";
import { LONG_ARGUMENTS_VARIABLE, TESTED_VARIABLE } from "../../../core/shell/variables.ts";
import { makeScratch } from "../../fs/scratch.ts";
import { findDescendants } from "../descendants.ts";
import { hangIfExiting } from "../exit.ts";
import { PARENT_VARIABLE } from "./parent_call.ts";
import { type FindDescendants, type ProcessGroup, spawnGroup, waitForExit } from "../spawn_group.ts";
import { delay, within } from "../time.ts";
import { NOT_UTF8, Utf8Decoder } from "../utf8.ts";
import { findShell } from "../which.ts";

/** Where and under what limits a shell block runs. */
export interface ShellJob {
  /** The folder that the block runs in. */
  readonly root: string;
  /** What a slash that the block starts is told about this call. */
  readonly parent: Omit<ParentCall, "reportFile">;
  /** The folders to add at the end of `PATH`. */
  readonly programFolders?: readonly string[];
  readonly seconds: number;
  readonly signal: AbortSignal;
  /** Counts output towards the prompt's limit, and throws past it. */
  readonly spend: (bytes: number) => void;
}

export interface ShellResult extends BlockResult {
  /** The warnings and failures of the calls of slash inside the block, and then the warnings about the block itself. */
  readonly reports: readonly Report[];
}

interface BlockOutput extends ShellResult {
  /** Whether a background process still holds the output open. */
  readonly isLingering: boolean;
}

/** How long a process that the block left in the background may keep its output open. */
const LINGER_MS = 2000;
/** How many characters of a block's script a message quotes. */
const LABEL_LENGTH = 80;
/** Holds a block's values where there is no temporary folder. Only this user can read a process's environment. */
const VALUES_VARIABLE = "SLASH_VALUES";

/** How a block's shell gets its values, and how a slash inside the block reports. */
interface Channel {
  /** The command that loads the values. */
  readonly load: string;
  readonly env?: Record<string, string>;
  readonly reportFile: string | null;
  readonly remove?: () => void;
}

/** The block's script, arguments and variables as shell assignments. `setArguments` must set `ARGUMENTS`. */
function valuesOf({ variables, words, script, fitsEnvironment }: RunStep, setArguments: string): string {
  const lines = [
    `unset ARGUMENTS ${TESTED_VARIABLE} ${LONG_ARGUMENTS_VARIABLE} ${VALUES_VARIABLE}`,
    setArguments,
    fitsEnvironment ? "export ARGUMENTS" : `export ${shellAssignment(LONG_ARGUMENTS_VARIABLE, setArguments)}`,
    ...Object.entries(variables).map(([name, value]) => shellAssignment(name, value)),
    shellAssignment("slash_script", script),
    shellParameters(words),
  ];
  return `${lines.join("\n")}\n`;
}

/** Files in a temporary folder can carry values of any size, which the environment cannot. */
function fileChannel(run: RunStep): Channel {
  const { path, remove } = makeScratch();
  function write(name: string, text: string): string {
    Deno.writeTextFileSync(join(path, name), text);
    return join(path, name);
  }

  const argumentsFile = write("arguments", `${shellAssignment("ARGUMENTS", run.line)}\n`);
  const valuesFile = write("values", valuesOf(run, `. ${shellQuote(argumentsFile)}`));
  return { load: `. ${shellQuote(valuesFile)}`, reportFile: write("reports", ""), remove };
}

/** A read-only sandbox has no temporary folder. There the environment carries the values, if the block needs no more. */
function openChannel(run: RunStep): Channel {
  try {
    return fileChannel(run);
  } catch (error) {
    const values = valuesOf(run, shellAssignment("ARGUMENTS", run.line));
    const callsSlash = run.script.includes(TESTED_VARIABLE);
    if (callsSlash || byteLength(values) > LIMITS.variableBytes) throw error;
    return { load: `eval "$${VALUES_VARIABLE}"`, env: { [VALUES_VARIABLE]: values }, reportFile: null };
  }
}

function searchPathWith(folders: readonly string[] = []): { PATH?: string } {
  // A folder with the delimiter in its name would become two others.
  const added = folders.filter((folder) => !folder.includes(delimiter));
  return added.length ? { PATH: [Deno.env.get("PATH"), ...added].filter(Boolean).join(delimiter) } : {};
}

function startShell(
  { load, env, reportFile }: Channel,
  id: string,
  job: ShellJob,
  find: FindDescendants,
): ProcessGroup {
  const shell = findShell();
  return spawnGroup(shell, {
    args: ["-c", `exec 2>&1; ${load}; eval "$slash_script"`, basename(shell)],
    cwd: job.root,
    env: {
      ...searchPathWith(job.programFolders),
      ...env,
      PWD: job.root,
      [PARENT_VARIABLE]: JSON.stringify({ ...job.parent, reportFile, id }),
    },
    stdin: "null",
    stdout: "piped",
    stderr: "null",
  }, find);
}

async function collectOutput(child: Deno.ChildProcess, label: string, job: ShellJob): Promise<BlockOutput> {
  const decoder = new Utf8Decoder();
  async function read(): Promise<void> {
    for await (const bytes of child.stdout) {
      job.spend(bytes.length);
      decoder.add(bytes);
    }
  }

  const reading = read();
  const { code } = await waitForExit(child, reading);
  const isLingering = await Promise.race([reading.then(() => false), delay(LINGER_MS).then(() => true)]);
  const { text, isGarbled } = decoder.finish();
  const warnings: string[] = [];
  if (isLingering) warnings.push(`${label} left a process that held its output open, so its process group was ended`);
  if (isGarbled) warnings.push(`the output of ${label} ${NOT_UTF8}`);
  const reports = warnings.map((message): Report => ({ kind: "warning", message }));
  return { output: text, status: code, reports, isLingering };
}

async function readReports({ reportFile }: Channel): Promise<Report[]> {
  if (!reportFile) return [];
  // The file may be gone, if the block emptied the temporary folder.
  const text = await Deno.readTextFile(reportFile).catch(() => "");
  const completeLines = text.split("\n").slice(0, -1);
  return completeLines.map((line) => JSON.parse(line));
}

/** Runs one shell block with no input, and collects its stdout and stderr as one text. */
export async function runBlock(run: RunStep, job: ShellJob): Promise<ShellResult> {
  const label = `\`${oneLine(run.block.command.raw, LABEL_LENGTH)}\``;
  const timeoutError = () => new Failure(`${label} ran past the limit of ${job.seconds} s; --timeout changes that`);
  const channel = openChannel(run);
  // Each process of the block inherits this text in `PARENT_VARIABLE`. No other process has it.
  let mark: string | null = crypto.randomUUID();
  let group: ProcessGroup | undefined;
  try {
    group = startShell(channel, mark, job, (roots) => findDescendants(roots, mark));
    const result = await within(collectOutput(group.child, label, job), job.seconds, timeoutError, job.signal);
    // A block that has finished keeps its daemons, even if another of its processes must be ended.
    mark = null;
    if (!result.isLingering) {
      // A background process that has let go of the output was meant to keep running.
      group.release();
      group = undefined;
    }
    const reports = [...await readReports(channel), ...result.reports];
    return { output: result.output, status: result.status, reports };
  } finally {
    await group?.end();
    channel.remove?.();
    await hangIfExiting();
  }
}
