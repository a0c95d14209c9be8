import type { Progress } from "../../core/code/protocol.ts";
import { Failure } from "../../core/failure.ts";
import { type Context, warn } from "../context.ts";
import { withSpinner } from "../spinner.ts";
import { note } from "../terminal.ts";
import { within } from "../time.ts";
import { type Child, ChildLost } from "./child_process.ts";
import type { Turn } from "./peer.ts";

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
