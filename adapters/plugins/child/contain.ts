import process from "node:process";
import { Readable } from "node:stream";
import { blame } from "./blame.ts";
import type { Registry } from "./registry.ts";

/** The path of the file that is loading, or whose timer is running. */
let running: string | null = null;
let startedTimer = false;

/** Runs a file's loading so that the timers that it starts are known to be its own. */
export async function loadingAs(path: string, load: () => Promise<void>): Promise<void> {
  const folder = Deno.cwd();
  [running, startedTimer] = [path, false];
  try {
    await load();
    // A timer that is due at once runs now, before another file has begun.
    if (startedTimer) await new Promise((resolve) => setTimeout(resolve));
  } finally {
    running = null;
    Deno.chdir(folder);
  }
}

/** Tells slash whose timer is running, so that it knows whom to leave out if that never returns. */
function watchTimers(registry: () => Registry): void {
  for (const name of ["setTimeout", "setInterval"] as const) {
    const original: (callback: () => void, delay?: number) => unknown = globalThis[name];
    const watched = (callback: (...values: unknown[]) => void, delay?: number, ...values: unknown[]) => {
      const owner = running;
      startedTimer = true;
      const tell = (path: string | null) => owner && registry().parent("timer", path).catch(() => {});
      return original(() => {
        const before = running;
        tell(running = owner ?? before);
        try {
          callback(...values);
        } finally {
          running = before;
          tell(null);
        }
      }, delay);
    };
    Object.assign(globalThis, { [name]: Object.setPrototypeOf(watched, original) });
  }
}

/** Keeps one file's mistakes from ending or spoiling the process that all of them share. */
export function containFaults(registry: () => Registry): void {
  const complain = (event: Event, error: unknown): void => {
    event.preventDefault();
    registry().parent("note", blame(error, registry())).catch(() => {});
  };
  addEventListener("error", (event) => complain(event, event.error));
  addEventListener("unhandledrejection", (event) => complain(event, event.reason));
  process.exit = (code) => {
    throw new Error(`the code called process.exit(${code ?? ""})`);
  };
  // On Windows the real stdin carries slash's messages.
  let stdin: Readable | undefined;
  Object.defineProperty(process, "stdin", { get: () => stdin ??= Readable.from([]) });
  watchTimers(registry);
}
