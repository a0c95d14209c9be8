/** The work that one line of the chat asks for. Ctrl-C aborts the signal. */
type Work = (signal: AbortSignal) => Promise<unknown>;

interface QueueEvents {
  /** Receives the line that is being worked on, followed by those that are waiting. */
  readonly onChange: (lines: readonly string[]) => void;
  readonly onFailure: (error: unknown) => void;
}

/** Works through the lines that the user has entered, one at a time. */
export class LineQueue {
  readonly #lines: string[] = [];
  readonly #running = new Map<AbortController, Promise<unknown>>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly events: QueueEvents) {}

  /** Runs a line's work after that of all the lines that were added before it. */
  add(line: string, work: Work): void {
    const { onChange, onFailure } = this.events;
    this.#lines.push(line);
    onChange(this.#lines);
    this.#last = this.#last.then(async () => {
      await this.runNow(work);
      this.#lines.shift();
      onChange(this.#lines);
    }).catch(onFailure);
  }

  /** Runs work at once, alongside whatever the queue is doing. */
  runNow(work: Work): Promise<unknown> {
    const controller = new AbortController();
    const done = work(controller.signal)
      .catch(this.events.onFailure)
      .finally(() => this.#running.delete(controller));
    this.#running.set(controller, done);
    return done;
  }

  isBusy(): boolean {
    return this.#lines.length > 0;
  }

  /** Stops the work that is running, and returns whether there was any. Lines that are waiting stay in the queue. */
  interrupt(): boolean {
    for (const controller of this.#running.keys()) controller.abort();
    return this.#running.size > 0;
  }

  /** Waits for all the work that has been added so far. */
  async drain(): Promise<void> {
    await Promise.all([this.#last, ...this.#running.values()]);
  }
}
