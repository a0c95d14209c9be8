import { showStatus } from "../terminal/output.ts";

const SIGNALS = Deno.build.os === "windows"
  ? { SIGINT: 130, SIGBREAK: 149 }
  : { SIGINT: 130, SIGTERM: 143, SIGHUP: 129, SIGQUIT: 131 };

type CleanUp = () => void | Promise<void>;
const cleanUps = new Set<CleanUp>();
let isListening = false;
let ending: Promise<never> | undefined;

/** Cleans up and ends slash. */
export function exit(status: number): Promise<never> {
  return ending ??= (async () => {
    await Promise.allSettled(Array.from(cleanUps, async (cleanUp) => await cleanUp()));
    // Last, since a spinner goes on turning meanwhile.
    showStatus("");
    Deno.exit(status);
  })();
}

/** Waits for ever once slash is ending, so that what a signal ended is not taken for a result. */
export async function unlessEnding(): Promise<void> {
  await ending;
}

/** From now on a signal ends slash only when it next waits, so no synchronous step is cut short. */
export function deferSignals(): void {
  if (isListening) return;
  isListening = true;
  for (const [signal, status] of Object.entries(SIGNALS)) {
    Deno.addSignalListener(signal as Deno.Signal, () => exit(status));
  }
}

/** Lets a deferred signal end slash here. A long run of synchronous steps calls this between them. */
export async function heedSignals(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  await unlessEnding();
}

/** Has `cleanUp` run when slash ends, by a signal too. The function that is returned takes that back. */
export function onExit(cleanUp: CleanUp): () => void {
  deferSignals();
  cleanUps.add(cleanUp);
  return () => void cleanUps.delete(cleanUp);
}
