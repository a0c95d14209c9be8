import { EXIT, Failure } from "../base/failure.ts";
import type { Block } from "../template/template.ts";
import { RunawayFailure } from "./call_chain.ts";

/** What a `slash` in a shell block has to tell the call that runs the block. */
export type Report =
  | { readonly kind: "warning"; readonly message: string }
  | {
    readonly kind: "failure";
    readonly message: string;
    readonly status: number;
    readonly isFatal: boolean;
    /** Whether the shell tests its status, if that is known. */
    readonly isTested?: boolean;
  };

/**
 * The inner failure that fails the whole run, if there is one. Where the shell does not say whether it tests the call,
 * as in a script of the block's own, the block's status tells.
 */
export function unhandledFailure(
  { command: { raw } }: Block,
  status: number,
  reports: readonly Report[],
): Failure | null {
  for (const report of reports) {
    if (report.kind !== "failure") continue;
    if (report.isFatal) return new RunawayFailure(report.message);
    const readsStatus = status !== report.status && /\$\?|PIPESTATUS/.test(raw);
    const isUnhandled = report.isTested === undefined ? status === report.status : !report.isTested && !readsStatus;
    if (isUnhandled) {
      return new InnerFailure(
        report.message,
        undefined,
        report.status === EXIT.needsTrust ? report.status : EXIT.failed,
      );
    }
  }
  return null;
}

/** A failure from an inner call, whose message names the chain already. */
export class InnerFailure extends Failure {}
