import { Failure } from "../../core/base/failure.ts";
import { describeEnd, type ProcessGroup } from "../process/spawn_group.ts";
import { delay } from "../process/time.ts";

/** How long the rest of an agent's stderr gets to arrive after the agent has exited. */
const STDERR_DRAIN_MS = 20;
/** Agents log a great deal to stderr. Only this many characters from the end are kept, to explain a failure. */
const STDERR_TAIL_LENGTH = 1000;

/** Watches an agent's process, so that a failure can say how it ended and what it last logged. */
export class AgentProcess {
  /** Resolves, when the process ends, to a failure that says how it ended. */
  readonly exited: Promise<Failure>;
  readonly #group: ProcessGroup;
  readonly #label: string;
  #stderrTail = "";

  constructor(group: ProcessGroup, label: string) {
    this.#group = group;
    this.#label = label;
    this.#keepStderrTail().catch(() => {});
    this.exited = this.#waitForExit();
  }

  /** Ends the process, and everything that it started. */
  end(): Promise<void> {
    return this.#group.end();
  }

  /** A failure that names the agent, says what happened, and quotes the end of the agent's stderr. */
  failure(whatHappened: string): Failure {
    const tail = this.#stderrTail.trim();
    return new Failure(tail ? `${this.#label} ${whatHappened}:\n${tail}` : `${this.#label} ${whatHappened}`);
  }

  async #waitForExit(): Promise<Failure> {
    const status = await this.#group.child.status;
    await delay(STDERR_DRAIN_MS);
    return this.failure(describeEnd(status));
  }

  async #keepStderrTail(): Promise<void> {
    for await (const text of this.#group.child.stderr.pipeThrough(new TextDecoderStream())) {
      this.#stderrTail = (this.#stderrTail + text).slice(-STDERR_TAIL_LENGTH);
    }
  }
}
