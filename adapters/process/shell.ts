import { basename, join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { oneLine, shellQuote } from "../../core/base/text.ts";
import type { ParentCall } from "../../core/expand/call_chain.ts";
import type { Report } from "../../core/expand/inner_failure.ts";
import type { BlockResult } from "../../core/expand/render.ts";
import type { RunStep } from "../../core/expand/steps.ts";
import { shellAssignment, shellParameters } from "../../core/template/shell/assignment.ts";
import { LONG_ARGUMENTS_VARIABLE, TESTED_VARIABLE } from "../../core/template/shell/variables.ts";
import { makeScratch } from "../fs/scratch.ts";
import { unlessEnding } from "./exit.ts";
import { PARENT_VARIABLE } from "./parent_call.ts";
import { type Group, spawnGroup } from "./spawn_group.ts";
import { within } from "./time.ts";
import { NOT_UTF8, Utf8Decoder } from "./utf8.ts";
import { findShell } from "./which.ts";

export interface ShellJob {
  readonly root: string;
  readonly outer: Omit<ParentCall, "reportFile">;
  readonly seconds: number;
  readonly signal: AbortSignal;
  /** Counts output towards the prompt's limit, and throws past it. */
  readonly spend: (bytes: number) => void;
}

export interface ShellResult extends BlockResult {
  /** What the calls of slash inside the block had to say. */
  readonly reports: readonly Report[];
}

/** How long a process that the block left in the background may keep its output open. */
const LINGER_SECONDS = 2;

/**
 * Writes the block's values as files of assignments, and returns the one to start with. The environment would not
 * take long values.
 */
function writeValues({ variables, words, script, line, fitsEnvironment }: RunStep, folder: string): string {
  const argumentsFile = join(folder, "arguments");
  const loadArguments = `. ${shellQuote(argumentsFile)}`;
  Deno.writeTextFileSync(argumentsFile, `${shellAssignment("ARGUMENTS", line)}\n`);

  const lines = [
    `unset ARGUMENTS ${TESTED_VARIABLE} ${LONG_ARGUMENTS_VARIABLE}`,
    loadArguments,
    fitsEnvironment ? "export ARGUMENTS" : `export ${shellAssignment(LONG_ARGUMENTS_VARIABLE, loadArguments)}`,
    ...Object.entries(variables).map(([name, value]) => shellAssignment(name, value)),
    shellAssignment("slash_script", script),
    shellParameters(words),
  ];
  const valuesFile = join(folder, "values");
  Deno.writeTextFileSync(valuesFile, `${lines.join("\n")}\n`);
  return valuesFile;
}

interface Collected extends BlockResult {
  /** Whether a process in the background still holds the output open. */
  readonly isLingering: boolean;
}

async function collect({ child }: Group, job: ShellJob, reports: Report[], label: string): Promise<Collected> {
  const decoder = new Utf8Decoder();
  const reading = (async () => {
    for await (const bytes of child.stdout) {
      job.spend(bytes.length);
      decoder.add(bytes);
    }
  })();
  const { code } = await Promise.race([child.status, reading.then(() => child.status)]);
  const lingering = new Error();
  await within(reading, LINGER_SECONDS, () => lingering).catch((error) => {
    if (error !== lingering) throw error;
    reports.push({ kind: "warning", message: `${label} left a process that held its output open, which was ended` });
  });
  const { text, isGarbled } = decoder.finish();
  const isLingering = reports.length > 0;
  if (isGarbled) reports.push({ kind: "warning", message: `the output of ${label} ${NOT_UTF8}` });
  return { output: text, status: code, isLingering };
}

/** Runs one block with no input, its stdout and stderr in one stream. */
export async function runBlock(run: RunStep, job: ShellJob): Promise<ShellResult> {
  const label = `\`${oneLine(run.block.command.raw, 80)}\``;
  const scratch = makeScratch();
  const reportFile = join(scratch.path, "reports");
  let group: Group | undefined;
  try {
    const values = writeValues(run, scratch.path);
    Deno.writeTextFileSync(reportFile, "");
    const shell = findShell();
    group = spawnGroup(shell, {
      args: ["-c", `exec 2>&1; . "$1"; eval "$slash_script"`, basename(shell), values],
      cwd: job.root,
      env: { PWD: job.root, [PARENT_VARIABLE]: JSON.stringify({ ...job.outer, reportFile }) },
      stdin: "null",
      stdout: "piped",
      stderr: "null",
    });
    const own: Report[] = [];
    const late = () => new Failure(`${label} ran past the limit of ${job.seconds} s; --timeout changes that`);
    const { isLingering, ...result } = await within(collect(group, job, own, label), job.seconds, late, job.signal);
    // A process that let go of the output was meant to go on.
    if (!isLingering) {
      group.release();
      group = undefined;
    }
    // The block may have emptied the temporary folder.
    const inner = (await Deno.readTextFile(reportFile).catch(() => "")).split("\n").slice(0, -1).map((line): Report =>
      JSON.parse(line)
    );
    return { ...result, reports: inner.concat(own) };
  } finally {
    await group?.end();
    scratch.remove();
    await unlessEnding();
  }
}
