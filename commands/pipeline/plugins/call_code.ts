import { ChildLost, type ChildProcess } from "../../../adapters/plugins/child_process.ts";
import type { ParameterOf, ResultOf } from "../../../adapters/plugins/peer.ts";
import { within } from "../../../adapters/process/time.ts";
import { note } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { withSpinner } from "../../../adapters/terminal/spinner.ts";
import { Failure } from "../../../core/base/failure.ts";
import type { ChildMethods } from "../../../core/model/code/plugin_methods.ts";
import type { Progress } from "../../../core/model/code/plugin_protocol.ts";
import type { Context } from "../context.ts";

interface CodeCall {
  readonly child: ChildProcess;
  /** What messages call the code, such as "the tool lookup". */
  readonly label: string;
  /** The time limit, unless `--timeout` replaces it. */
  readonly seconds: number;
}

function showProgress({ kind, text }: Progress, context: Context): void {
  if (kind === "warning") warn(context, text);
  else if (context.showProgress) context.showProgress(text);
  else note(text);
}

/** Makes a call into users' code, with a time limit, a spinner, cancellation and progress. */
export async function callCode<Name extends keyof ChildMethods>(
  code: CodeCall,
  method: Name,
  parameter: ParameterOf<ChildMethods[Name]>,
  context: Context,
): Promise<ResultOf<ChildMethods[Name]>> {
  const { child, label } = code;
  const seconds = context.timeout ?? code.seconds;
  const timeoutError = () => new Failure(`${label} ran past the limit of ${seconds} s; --timeout changes that`);
  const controller = new AbortController();
  try {
    const progress = (report: Progress) => showProgress(report, context);
    const result = child.peer.call(method, parameter, { signal: controller.signal, progress });
    return await withSpinner(label, within(result, seconds, timeoutError, context.signal));
  } catch (error) {
    controller.abort();
    // Code that is caught in a loop never sees its cancellation. The watch for that goes on in the background.
    child.stopIfStuck();
    throw error instanceof ChildLost ? new Failure(`${label} failed: ${error.message}`) : error;
  }
}
