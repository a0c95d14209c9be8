/** Work for one line, which Ctrl-C can stop. */
type Work = (signal: AbortSignal) => Promise<unknown>;

export interface Queue {
  /** Runs after all that was added before. */
  readonly add: (line: string, work: Work) => void;
  /** Runs at once, beside the queue. */
  readonly cutIn: (work: Work) => void;
  readonly isBusy: () => boolean;
  /** Stops what is running, and says whether anything was. */
  readonly interrupt: () => boolean;
  readonly drained: () => Promise<unknown>;
}

export function createQueue(onChange: (lines: readonly string[]) => void, onFailure: (error: unknown) => void): Queue {
  const lines: string[] = [];
  const running = new Map<AbortController, Promise<unknown>>();
  let last: Promise<unknown> = Promise.resolve();
  const start = (work: Work): Promise<unknown> => {
    const stop = new AbortController();
    return running.set(stop, work(stop.signal).catch(onFailure).finally(() => running.delete(stop))).get(stop)!;
  };
  return {
    add(line, work) {
      lines.push(line);
      onChange(lines);
      last = last.then(() => start(work)).then(() => (lines.shift(), onChange(lines))).catch(onFailure);
    },
    cutIn: start,
    isBusy: () => lines.length > 0,
    interrupt() {
      for (const stop of running.keys()) stop.abort();
      return running.size > 0;
    },
    drained: () => Promise.all([last, ...running.values()]),
  };
}
