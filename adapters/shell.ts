import { basename, join } from "node:path";
import { type Outer, type Report, TESTED_PROBE, TESTED_VARIABLE } from "../core/composition.ts";
import { Failure } from "../core/failure.ts";
import type { Run } from "../core/plan/steps.ts";
import type { BlockResult } from "../core/render.ts";
import { oneLine, shellQuote } from "../core/text.ts";
import { unlessEnding } from "./exit.ts";
import { OUTER_VARIABLE } from "./outer_call.ts";
import { type Group, spawnGroup } from "./process.ts";
import { makeScratch } from "./scratch.ts";
import { within } from "./time.ts";
import { findShell } from "./which.ts";

export interface ShellJob {
  readonly root: string;
  readonly outer: Omit<Outer, "reportFile">;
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
/** Linux takes no variable over 128 KiB into a program's environment. */
const LONGEST_EXPORT = 32 * 1024;

/** The values go by a file of assignments, not the environment, so that one route serves every size. */
function assignments({ variables, words, script }: Run): string {
  const lines = Object.entries({ ...variables, slash_script: script }).map(([name, value]) =>
    `${name}=${shellQuote(value)}`
  );
  if ((variables.ARGUMENTS ?? "").length < LONGEST_EXPORT) lines.push("export ARGUMENTS");
  return `unset ARGUMENTS ${TESTED_VARIABLE}\n${TESTED_PROBE}\n${lines.join("\n")}\nset -- ${
    words.map(shellQuote).join(" ")
  }\n`;
}

async function collect({ child }: Group, job: ShellJob, reports: Report[], label: string): Promise<BlockResult> {
  const decoder = new TextDecoder();
  let output = "";
  const reading = (async () => {
    for await (const bytes of child.stdout) {
      job.spend(bytes.length);
      output += decoder.decode(bytes, { stream: true });
    }
  })();
  const { code } = await Promise.race([child.status, reading.then(() => child.status)]);
  const lingering = new Error();
  await within(reading, LINGER_SECONDS, () => lingering).catch((error) => {
    if (error !== lingering) throw error;
    reports.push({ kind: "warning", message: `${label} left a process that held its output open, which was ended` });
  });
  return { output: output + decoder.decode(), status: code };
}

/** Runs one block with no input, its stdout and stderr in one stream. */
export async function runBlock(run: Run, job: ShellJob): Promise<ShellResult> {
  const label = `\`${oneLine(run.block.command.raw, 80)}\``;
  const scratch = makeScratch();
  const [values, reportFile] = [join(scratch.path, "values"), join(scratch.path, "reports")];
  let group: Group | undefined;
  try {
    Deno.writeTextFileSync(values, assignments(run));
    Deno.writeTextFileSync(reportFile, "");
    const shell = findShell();
    group = spawnGroup(shell, {
      args: ["-c", `exec 2>&1; . "$1"; eval "$slash_script"`, basename(shell), values],
      cwd: job.root,
      env: { PWD: job.root, [OUTER_VARIABLE]: JSON.stringify({ ...job.outer, reportFile }) },
      stdin: "null",
      stdout: "piped",
      stderr: "null",
    });
    const own: Report[] = [];
    const late = () => new Failure(`${label} ran past the limit of ${job.seconds} s; --timeout changes that`);
    const result = await within(collect(group, job, own, label), job.seconds, late, job.signal);
    // A process that let go of the output was meant to go on.
    if (!own.length) group.release(), group = undefined;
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
