import { parentCall, report } from "../../adapters/process/parent_call.ts";
import { ClosedPipe, paintFor, printError } from "../../adapters/terminal/output.ts";
import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import { escapeControls } from "../../core/base/text.ts";
import { excerpt } from "../../core/cli/excerpt.ts";
import { describeChain, RunawayFailure } from "../../core/expand/call_chain.ts";
import { InnerFailure } from "../../core/expand/inner_failure.ts";
import { TESTED_VARIABLE } from "../../core/template/shell/variables.ts";

/** Says what went wrong, to the outer slash if there is one, and returns the exit status. */
export function reportFailure(error: unknown, called?: string): number {
  if (error instanceof ClosedPipe) return 0;
  const { message, status, at } = error instanceof Failure
    ? error
    : new Failure(messageOf(error), undefined, EXIT.failed);
  const [outer, isFatal] = [parentCall(), error instanceof RunawayFailure];
  const namesChain = !outer || isFatal || error instanceof InnerFailure;
  const chained = namesChain ? message : `${describeChain(outer.chain, ...called ? [called] : [])}: ${message}`;
  const tested = Deno.env.get(TESTED_VARIABLE);
  const isTested = tested === undefined ? undefined : tested !== "";
  if (report({ kind: "failure", message: chained, status, isFatal, isTested })) return status;

  const paint = paintFor(Deno.stderr);
  // A configuration's line may hold a key, so it is kept out of logs.
  const line = at?.file.text && Deno.stderr.isTerminal() ? `${excerpt(at, paint)}\n` : "";
  printError(`slash: ${paint("red", "error:")} ${escapeControls(message)}\n${line}`);
  return status;
}
