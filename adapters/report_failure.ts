import { describeChain, InnerFailure, Runaway } from "../core/composition.ts";
import { excerpt } from "../core/excerpt.ts";
import { EXIT, Failure, messageOf } from "../core/failure.ts";
import { TESTED_VARIABLE } from "../core/template/shell/variables.ts";
import { visible } from "../core/text.ts";
import { outerCall, report } from "./outer_call.ts";
import { ClosedPipe, paintFor, printError } from "./terminal.ts";

/** Says what went wrong, to the outer slash if there is one, and returns the exit status. */
export function reportFailure(error: unknown, called?: string): number {
  if (error instanceof ClosedPipe) return 0;
  const { message, status, at } = error instanceof Failure
    ? error
    : new Failure(messageOf(error), undefined, EXIT.failed);
  const [outer, isFatal] = [outerCall(), error instanceof Runaway];
  const namesChain = !outer || isFatal || error instanceof InnerFailure;
  const chained = namesChain ? message : `${describeChain(outer.chain, ...called ? [called] : [])}: ${message}`;
  const tested = Deno.env.get(TESTED_VARIABLE);
  const isTested = tested === undefined ? undefined : tested !== "";
  if (report({ kind: "failure", message: chained, status, isFatal, isTested })) return status;

  const paint = paintFor(Deno.stderr);
  // A configuration's line may hold a key, so it is kept out of logs.
  const line = at?.file.text && Deno.stderr.isTerminal() ? `${excerpt(at, paint)}\n` : "";
  printError(`slash: ${paint("red", "error:")} ${visible(message)}\n${line}`);
  return status;
}
