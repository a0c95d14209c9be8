import { parentCall, report } from "../../adapters/process/blocks/parent_call.ts";
import { ClosedPipe, paintFor, printError } from "../../adapters/terminal/output.ts";
import { Failure, messageOf } from "../../core/base/failure.ts";
import { escapeControls } from "../../core/base/text.ts";
import { excerpt } from "../../core/cli/print/excerpt.ts";
import { describeChain, RunawayFailure } from "../../core/expand/call_chain.ts";
import { InnerFailure } from "../../core/expand/inner_failure.ts";
import { TESTED_VARIABLE } from "../../core/shell/variables.ts";

/** The message for a parent slash. It starts with the chain of calls, unless it names that chain already. */
function messageForParent(failure: Failure, called: string | undefined): string {
  const parent = parentCall();
  if (!parent || failure instanceof RunawayFailure || failure instanceof InnerFailure) return failure.message;
  const chain = called ? describeChain(parent.chain, called) : describeChain(parent.chain);
  return `${chain}: ${failure.message}`;
}

/** Tells the slash whose shell block made this call about a failure. Returns false if there is none to tell. */
function reportToParent(failure: Failure, called: string | undefined): boolean {
  const tested = Deno.env.get(TESTED_VARIABLE);
  return report({
    kind: "failure",
    message: messageForParent(failure, called),
    status: failure.status,
    isFatal: failure instanceof RunawayFailure,
    isTested: tested === undefined ? undefined : tested !== "",
  });
}

function printFailure({ message, at }: Failure): void {
  const paint = paintFor(Deno.stderr);
  // A line of a configuration file may hold a key, so it is shown only on a terminal and kept out of logs.
  const sourceLine = at?.file.text && Deno.stderr.isTerminal() ? `${excerpt(at, paint)}\n` : "";
  printError(`slash: ${paint("red", "error:")} ${escapeControls(message)}\n${sourceLine}`);
}

/**
 * Says what went wrong, to the parent slash if there is one, and returns the exit status. `called` is the name of the
 * command that was being run.
 */
export function reportFailure(error: unknown, called?: string): number {
  if (error instanceof ClosedPipe) return 0;
  const failure = error instanceof Failure ? error : new Failure(messageOf(error));
  if (!reportToParent(failure, called)) printFailure(failure);
  return failure.status;
}
