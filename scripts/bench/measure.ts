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
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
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

async function timesOf(each: Case, report: string): Promise<number[]> {
  const runs = ["--runs", String(each.isSlow ? 1 : RUNS_A_ROUND), ...each.prepare ? ["--prepare", each.prepare] : []];
  await runIn(each, "hyperfine", [
    "--shell=none",
    "--output=pipe",
    ...runs,
    "--export-json",
    report,
    each.argv.map(shellQuote).join(" "),
  ]);
  return JSON.parse(Deno.readTextFileSync(report)).results[0].times.map((seconds: number) => seconds * 1000);
}

/** The peak of the largest process. This run also warms every cache. */
async function peakOf(each: Case, report: string): Promise<number> {
  for (const _ of [1, 2]) await runIn(each, "/usr/bin/time", ["-f", "%M", "-o", report, ...each.argv]);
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
    for (const { each, times } of all) if (!each.isSlow || round % 4 === 0) times.push(...await timesOf(each, report));
  }
  return Object.fromEntries(
    all.map(({ name, times, mebibytes }) => [name, { milliseconds: median(times), mebibytes }]),
  ) as Record<Name, Measured>;
}

/** A figure of a running process, in MiB: `VmRSS` now, or `VmHWM` at its peak. */
export function memoryOf(pid: number, figure: "VmRSS" | "VmHWM"): number {
  return Number(new RegExp(`${figure}:\\s*(\\d+)`).exec(Deno.readTextFileSync(`/proc/${pid}/status`))![1]) / 1024;
}
