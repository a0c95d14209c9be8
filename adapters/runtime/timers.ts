// Keeps track of which file started each timer. If a timer never returns, slash then knows which file to leave out.
import type { Registry } from "./registry.ts";
import type { UserFunction } from "./user_values.ts";

/** The path of the file that is loading, or whose timer is running. */
let runningFile: string | null = null;
/** Whether a timer has been started since the latest file began to load. */
let hasStartedTimer = false;

/** Runs `load` so that the timers that it starts count as those of `path`, and then restores the working directory. */
export async function whileLoading(path: string, load: () => Promise<void>): Promise<void> {
  const folder = Deno.cwd();
  runningFile = path;
  hasStartedTimer = false;
  try {
    await load();
    // A timer that is due at once runs now, before another file has begun to load.
    if (hasStartedTimer) await new Promise((resolve) => setTimeout(resolve));
  } finally {
    runningFile = null;
    Deno.chdir(folder);
  }
}

/** Runs the callback of a file's timer, and tells slash when it starts and when it has returned. */
function runTimerOf(path: string, callback: () => void, registry: Registry): void {
  const previous = runningFile;
  runningFile = path;
  registry.parent("timer", path).catch(() => {});
  try {
    callback();
  } finally {
    runningFile = previous;
    registry.parent("timer", null).catch(() => {});
  }
}

/** Replaces `setTimeout` and `setInterval` with functions that remember which file called them. */
export function watchTimers(registry: Registry): void {
  for (const name of ["setTimeout", "setInterval"] as const) {
    const original: (callback: () => void, delay?: number) => unknown = globalThis[name];
    const watched = (callback: UserFunction, delay?: number, ...values: unknown[]) => {
      const path = runningFile;
      const run = () => callback(...values);
      hasStartedTimer = true;
      return original(path ? () => runTimerOf(path, run, registry) : run, delay);
    };
    // The replacement inherits the original's properties, such as the one that `util.promisify` looks for.
    Object.setPrototypeOf(watched, original);
    Object.assign(globalThis, { [name]: watched });
  }
}
