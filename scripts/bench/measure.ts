import { join } from "node:path";
import { shellQuote } from "../../core/base/text.ts";
import type { Workload } from "./workloads.ts";

/** One whole process to measure. */
export interface Case extends Workload {
  readonly argv: readonly string[];
  /** What the process must print, on stdout or stderr, to show that it did its work. */
  readonly prints: RegExp;
  /** The exit statuses that it may have, if 0 is not the only one. */
  readonly statuses?: readonly number[];
  /** A shell command that undoes what a run wrote. It is not timed. */
  readonly undo?: string;
  /** A slow case runs only once in a round. */
  readonly isSlow?: boolean;
  /** Times and checks one run, of a process that waits for its user and so cannot run under hyperfine. */
  readonly timer?: (each: Case) => Promise<number>;
}

export interface Measured {
  readonly milliseconds: number;
  /** The peak memory, where it was measured. */
  readonly mebibytes?: number;
}

const RUNS_A_ROUND = 3;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

function requireStatus({ argv, statuses = [0] }: Case, status: number, output = ""): void {
  if (!statuses.includes(status)) throw new Error(`${argv.join(" ")} ended with status ${status}\n${output}`);
}

/** Runs a program in a workload's project, and gives its status and all that it printed. */
export function runIn({ root, env }: Workload, program: string, args: readonly string[]) {
  const command = new Deno.Command(program, { args: [...args], cwd: root, env, clearEnv: true, stdin: "null" });
  const { code, stdout, stderr } = command.outputSync();
  const decoder = new TextDecoder();
  return { status: code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs a program that must succeed, and gives its stdout. */
export function outputOf(workload: Workload, program: string, args: readonly string[]): string {
  const { status, stdout, stderr } = runIn(workload, program, args);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
  return stdout;
}

/** The milliseconds of each run in one round. */
async function timesOf(each: Case, report: string): Promise<number[]> {
  const runs = each.isSlow ? 1 : RUNS_A_ROUND;
  if (each.timer) {
    const times: number[] = [];
    while (times.length < runs) times.push(await each.timer(each));
    return times;
  }
  const args = ["--shell=none", "--output=pipe", "--ignore-failure", `--runs=${runs}`, `--export-json=${report}`];
  if (each.undo) args.push("--prepare", each.undo, "--cleanup", each.undo);
  outputOf(each, "hyperfine", [...args, each.argv.map(shellQuote).join(" ")]);
  const result: { times: number[]; exit_codes: number[] } = JSON.parse(Deno.readTextFileSync(report)).results[0];
  for (const status of result.exit_codes) requireStatus(each, status);
  return result.times.map((seconds) => seconds * 1000);
}

/** Runs a case, checks that it did its work, and gives the peak memory of its largest process in MiB. */
function checkedPeakOf(each: Case, report: string): number {
  const { status, stdout, stderr } = runIn(each, "/usr/bin/time", ["--quiet", "-f", "%M", "-o", report, ...each.argv]);
  requireStatus(each, status, stderr);
  if (!each.prints.test(stdout + stderr)) {
    throw new Error(`${each.argv.join(" ")} did not print ${each.prints}:\n${(stdout + stderr).slice(0, 2000)}`);
  }
  if (each.undo) outputOf(each, "sh", ["-c", each.undo]);
  return Number(Deno.readTextFileSync(report)) / 1024;
}

/** Runs a case once to fill every cache, and again for its peak memory. */
async function warmUp(each: Case, report: string): Promise<number | undefined> {
  if (each.timer) return void await each.timer(each);
  checkedPeakOf(each, report);
  return checkedPeakOf(each, report);
}

/** Every case takes a turn in each round, so that a change in the machine's speed falls on all alike. */
export async function measure(
  cases: readonly Case[],
  rounds: number,
  scratch: string,
): Promise<(each: Case) => Measured> {
  const report = join(scratch, "report");
  const results = new Map<Case, { times: number[]; mebibytes?: number }>();
  for (const each of cases) results.set(each, { times: [], mebibytes: await warmUp(each, report) });
  for (let round = 0; round < rounds; round++) {
    for (const [each, { times }] of results) times.push(...await timesOf(each, report));
  }
  return (each) => {
    const { times, mebibytes } = results.get(each)!;
    return { milliseconds: median(times), mebibytes };
  };
}

/** A figure of a running process, in MiB: `VmRSS` now, or `VmHWM` at its peak. */
export function memoryOf(pid: number, figure: "VmRSS" | "VmHWM"): number {
  const status = Deno.readTextFileSync(`/proc/${pid}/status`);
  const kibibytes = new RegExp(`${figure}:\\s*(\\d+)`).exec(status)![1];
  return Number(kibibytes) / 1024;
}
