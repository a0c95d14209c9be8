import { type Child, ChildLost } from "../../../adapters/plugins/child_process.ts";
import type { Turn } from "../../../adapters/plugins/peer.ts";
import { within } from "../../../adapters/process/time.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { withSpinner } from "../../../adapters/terminal/spinner.ts";
import { Failure } from "../../../core/base/failure.ts";
import type { Progress } from "../../../core/model/plugin_protocol.ts";
import type { Context } from "../context.ts";

interface CodeCall {
  readonly child: Child;
  /** Its name in messages. */
  readonly what: string;
  readonly seconds: number;
}

/** Makes a call into users' code under a time limit. */
export async function callCode<T>(
  { child, what, ...limit }: CodeCall,
  context: Context,
  call: (turn: Turn) => Promise<T>,
): Promise<T> {
  const seconds = context.timeout ?? limit.seconds;
  const stop = new AbortController();
  const progress = ({ kind, text }: Progress) =>
    kind === "warning" ? warn(context, text) : (context.showProgress ?? note)(text);
  const late = () => new Failure(`${what} ran past the limit of ${seconds} s; --timeout changes that`);
  try {
    return await withSpinner(what, within(call({ signal: stop.signal, progress }), seconds, late, context.signal));
  } catch (error) {
    stop.abort();
    // Code that is caught in a loop hears of no cancellation.
    child.stopIfStuck();
    throw error instanceof ChildLost ? new Failure(`${what} failed: ${error.message}`) : error;
  }
}
