// Turns the measurements into the table of docs/performance.md.
import type { Measured } from "./measure.ts";
import type { Served } from "./servers.ts";

/** No call may need more memory than this, whatever its input. */
const MEMORY_LIMIT = 300;

export interface Row {
  readonly work: string;
  readonly measured: Measured;
  readonly result?: string;
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

/** What a time is compared with, and how the table calls it. */
export interface Baseline {
  readonly name: string;
  readonly measured: Measured;
}

/** A row for work that may take at most `limit` times as long as its baseline. */
export function atMost(work: string, measured: Measured, limit: number, baseline: Baseline): Row {
  const ratio = measured.milliseconds / baseline.measured.milliseconds;
  return {
    work,
    measured,
    result: `${ratio.toFixed(2)}× ${baseline.name}`,
    target: { text: `≤ ${limit}×`, isMet: ratio <= limit && measured.mebibytes < MEMORY_LIMIT },
  };
}

/** A row for another program, which slash must beat by the factor `least`. */
export function peer(work: string, measured: Measured, slash: Measured, least: number): Row {
  const ratio = measured.milliseconds / slash.milliseconds;
  return {
    work,
    measured,
    result: `slash is ${ratio.toFixed(1)}× faster`,
    target: { text: `≥ ${least}×`, isMet: ratio >= least },
  };
}

/** The row for `slash mcp`, which must be quick and must not grow. */
export function server({ perSecond, mebibytes }: Served): Row {
  const first = mebibytes[0]!;
  const last = mebibytes.at(-1)!;
  return {
    work: "a prompt from `slash mcp`",
    measured: { milliseconds: 1000 / perSecond, mebibytes: last },
    result: `${perSecond.toFixed(0)} a second; memory grows from ${first.toFixed(0)} to ${last.toFixed(0)} MiB`,
    target: { text: "≥ 1,000; ≤ 10% growth", isMet: perSecond >= 1000 && last <= first * 1.1 },
  };
}

function formatRow({ work, measured, result = "", target }: Row): string {
  const verdict = target?.isMet ? "met" : "**missed**";
  const figures = [measured.milliseconds.toFixed(1), measured.mebibytes.toFixed(0)];
  const judgement = target ? [target.text, verdict] : ["", ""];
  return `| ${[work, ...figures, result, ...judgement].join(" | ")} |`;
}

export function formatTable(rows: readonly Row[]): string {
  const header = ["| work | ms | MiB | result | target | |", "| --- | --: | --: | --- | --- | --- |"];
  return [...header, ...rows.map(formatRow)].join("\n");
}
