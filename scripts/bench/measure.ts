import { join } from "node:path";
import { shellQuote } from "../../core/base/text.ts";
import type { Workload } from "./workloads.ts";

/** One whole process to measure. */
export interface Case extends Workload {
  readonly argv: readonly string[];
  /** Runs before each measured run. */
  readonly prepare?: string;
  /** A slow case is run once in every fourth round. */
  readonly isSlow?: boolean;
}

export interface Measured {
  readonly milliseconds: number;
  readonly mebibytes: number;
}

const RUNS_A_ROUND = 4;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

async function runIn({ root, env }: Workload, program: string, args: readonly string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(program, {
    args: [...args],
    cwd: root,
    env,
    clearEnv: true,
    stdout: "null",
  }).output();
  if (!success) throw new Error(`${args.join(" ")} failed: ${new TextDecoder().decode(stderr)}`);
}

/** The milliseconds of each run in one round. */
async function timesOf(each: Case, report: string): Promise<number[]> {
  const runs = each.isSlow ? 1 : RUNS_A_ROUND;
  const args = ["--shell=none", "--output=pipe", `--runs=${runs}`, `--export-json=${report}`];
  if (each.prepare) args.push("--prepare", each.prepare);
  await runIn(each, "hyperfine", [...args, each.argv.map(shellQuote).join(" ")]);
  const seconds: number[] = JSON.parse(Deno.readTextFileSync(report)).results[0].times;
  return seconds.map((time) => time * 1000);
}

/** The peak memory of the largest process, in MiB. It is taken from a second run, after one that warms every cache. */
async function peakOf(each: Case, report: string): Promise<number> {
  const args = ["-f", "%M", "-o", report, ...each.argv];
  await runIn(each, "/usr/bin/time", args);
  await runIn(each, "/usr/bin/time", args);
  return Number(Deno.readTextFileSync(report)) / 1024;
}

/** Every case takes a turn in each round, so that a change in the machine's speed falls on all alike. */
export async function measure<Name extends string>(
  cases: Record<Name, Case>,
  rounds: number,
  scratch: string,
): Promise<Record<Name, Measured>> {
  const report = join(scratch, "report");
  const all = Object.entries<Case>(cases).map(([name, each]) => ({ name, each, times: [] as number[], mebibytes: 0 }));
  for (const entry of all) entry.mebibytes = await peakOf(entry.each, report);
  for (let round = 0; round < rounds; round++) {
    for (const { each, times } of all) {
      if (each.isSlow && round % 4 !== 0) continue;
      times.push(...await timesOf(each, report));
    }
  }
  return Object.fromEntries(
    all.map(({ name, times, mebibytes }) => [name, { milliseconds: median(times), mebibytes }]),
  ) as Record<Name, Measured>;
}

/** A figure of a running process, in MiB: `VmRSS` now, or `VmHWM` at its peak. */
export function memoryOf(pid: number, figure: "VmRSS" | "VmHWM"): number {
  const status = Deno.readTextFileSync(`/proc/${pid}/status`);
  const kibibytes = new RegExp(`${figure}:\\s*(\\d+)`).exec(status)![1];
  return Number(kibibytes) / 1024;
}
