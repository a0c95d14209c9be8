import { showStatus } from "./terminal.ts";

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

/** Has `cleanUp` run when slash ends, by a signal too. The function that is returned takes that back. */
export function onExit(cleanUp: CleanUp): () => void {
  if (!isListening) {
    for (const [signal, status] of Object.entries(SIGNALS)) {
      Deno.addSignalListener(signal as Deno.Signal, () => exit(status));
    }
  }
  isListening = true;
  cleanUps.add(cleanUp);
  return () => void cleanUps.delete(cleanUp);
}
