import { EXIT, Failure } from "../base/failure.ts";
import type { Block } from "../template/template.ts";
import { RunawayFailure } from "./call_chain.ts";

/** What a `slash` in a shell block has to tell the call that runs the block. */
export type Report = { readonly kind: "warning"; readonly message: string } | FailureReport;

interface FailureReport {
  readonly kind: "failure";
  readonly message: string;
  readonly status: number;
  /** Whether the failure is a cycle or too deep a nesting, which no block can handle. */
  readonly isFatal: boolean;
  /** Whether the shell tests the call's exit status, if that is known. */
  readonly isTested?: boolean;
}

/** A failure from an inner call, whose message names the chain already. */
export class InnerFailure extends Failure {}

const READS_EXIT_STATUS = /\$\?|PIPESTATUS/;

function isHandled(report: FailureReport, block: Block, blockStatus: number): boolean {
  const endedDifferently = blockStatus !== report.status;
  // If the call is in a script that the block runs, only the block's own exit status can tell.
  if (report.isTested === undefined) return endedDifferently;
  return report.isTested || (endedDifferently && READS_EXIT_STATUS.test(block.command.raw));
}

/** The first failure of a `slash` call in a block that the block did not handle. It fails the whole run. */
export function unhandledFailure(block: Block, blockStatus: number, reports: readonly Report[]): Failure | null {
  for (const report of reports) {
    if (report.kind !== "failure") continue;
    if (report.isFatal) return new RunawayFailure(report.message);
    if (isHandled(report, block, blockStatus)) continue;
    const status = report.status === EXIT.needsTrust ? EXIT.needsTrust : EXIT.failed;
    return new InnerFailure(report.message, undefined, status);
  }
  return null;
}
