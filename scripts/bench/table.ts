// Turns the measurements into the tables of docs/performance.md.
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

/** A call in the user's home. */
export interface HomeRow {
  readonly title: string;
  /** The call may take this many times as long as the floor. */
  readonly target?: number;
  readonly measured: Measured;
  readonly atTenTimes?: Measured;
}

/** What a time is compared with, and how the table calls it. */
export interface Baseline {
  readonly name: string;
  readonly measured: Measured;
}

function fitsInMemory(measured: Measured | undefined): boolean {
  return (measured?.mebibytes ?? 0) < MEMORY_LIMIT;
}

/** A row for work that may take at most `limit` times as long as its baseline. */
export function atMost(work: string, measured: Measured, limit: number, baseline: Baseline): Row {
  const ratio = measured.milliseconds / baseline.measured.milliseconds;
  return {
    work,
    measured,
    result: `${ratio.toFixed(2)}× ${baseline.name}`,
    target: { text: `≤ ${limit}×`, isMet: ratio <= limit && fitsInMemory(measured) },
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

function verdictOf(isMet: boolean): string {
  return isMet ? "met" : "**missed**";
}

function markdownTable(rows: readonly (readonly string[])[]): string {
  return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function cellsOf({ work, measured, result = "", target }: Row): string[] {
  const figures = [measured.milliseconds.toFixed(1), measured.mebibytes?.toFixed(0) ?? ""];
  const judgement = target ? [target.text, verdictOf(target.isMet)] : ["", ""];
  return [work, ...figures, result, ...judgement];
}

export function formatTable(rows: readonly Row[]): string {
  return markdownTable([
    ["work", "ms", "MiB", "result", "target", ""],
    ["---", "--:", "--:", "---", "---", "---"],
    ...rows.map(cellsOf),
  ]);
}

/** The table of the calls in the home, with each time as a multiple of the floor's, and the highest peak of memory. */
export function formatHomeTable(floor: Measured, rows: readonly HomeRow[]): string {
  const ratioOf = ({ milliseconds }: Measured) => milliseconds / floor.milliseconds;
  const timesFloor = (measured?: Measured) => measured ? `${ratioOf(measured).toFixed(2)}×` : "";
  function homeCellsOf({ title, target, measured, atTenTimes }: HomeRow): string[] {
    const judgement = target ? [`≤ ${target}×`, verdictOf(ratioOf(measured) <= target)] : ["", ""];
    return [title, measured.milliseconds.toFixed(1), timesFloor(measured), ...judgement, timesFloor(atTenTimes)];
  }

  const table = markdownTable([
    ["call", "ms", "× floor", "target", "", "× floor at ten times"],
    ["---", "--:", "--:", "---", "---", "--:"],
    homeCellsOf({ title: "the floor: an empty program", measured: floor }),
    ...rows.map(homeCellsOf),
  ]);
  const mebibytes = Math.max(...rows.flatMap((row) => [row.measured.mebibytes ?? 0, row.atTenTimes?.mebibytes ?? 0]));
  const verdict = verdictOf(mebibytes < MEMORY_LIMIT);
  return `${table}\n\nThe highest peak of memory is ${mebibytes.toFixed(0)} MiB (under ${MEMORY_LIMIT}: ${verdict}).`;
}
