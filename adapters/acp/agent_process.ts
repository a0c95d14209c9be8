import { Failure } from "../../core/base/failure.ts";
import { describeEnd } from "../process/spawn_group.ts";
import { delay } from "../process/time.ts";

/** How long the rest of an agent's stderr gets to arrive after the agent has exited. */
const STDERR_DRAIN_MS = 20;
/** Agents log a great deal to stderr. Only this many characters from the end are kept, to explain a failure. */
const STDERR_TAIL_LENGTH = 1000;

export interface AgentWatcher {
  /** Resolves, when the process ends, to a failure that says how. */
  readonly exited: Promise<Failure>;
  /** A failure that names the agent, says what happened, and quotes the end of the agent's stderr. */
  readonly failure: (whatHappened: string) => Failure;
}

/** Watches an agent's process, so that a failure can say how the process ended and what it last logged. */
export function watchAgent(child: Deno.ChildProcess, label: string): AgentWatcher {
  let stderrTail = "";
  async function keepStderrTail(): Promise<void> {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      stderrTail = (stderrTail + text).slice(-STDERR_TAIL_LENGTH);
    }
  }
  function failure(whatHappened: string): Failure {
    const tail = stderrTail.trim();
    return new Failure(tail ? `${label} ${whatHappened}:\n${tail}` : `${label} ${whatHappened}`);
  }

  keepStderrTail().catch(() => {});
  const exited = child.status.then(async (status) => {
    await delay(STDERR_DRAIN_MS);
    return failure(describeEnd(status));
  });
  return { exited, failure };
}
