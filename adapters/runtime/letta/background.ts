// A command may return at once, and go on to ask the agent a side question. slash must not end before the answer.
import { delay } from "../../process/time.ts";

/** How long a mod gets to do something with an answer, or to make its next request. */
const QUIET_MS = 250;
const POLL_MS = 25;

let pendingCount = 0;
let lastActivity = -Infinity;
let lastFailure: { readonly error: unknown; readonly at: number } | null = null;

/** Notes that a mod may be about to make a request. */
export function expectRequest(): void {
  lastActivity = performance.now();
}

/** Keeps track of a mod's request to the agent until that request ends. */
export async function tracked<T>(request: Promise<T>): Promise<T> {
  pendingCount++;
  try {
    return await request;
  } catch (error) {
    lastFailure = { error, at: performance.now() };
    throw error;
  } finally {
    pendingCount--;
    expectRequest();
  }
}

export function hasPendingRequest(): boolean {
  return pendingCount > 0;
}

/** Waits until the mods' requests have ended and no more follow. If one fails meanwhile, its error is then thrown. */
export async function finishRequests(): Promise<void> {
  const start = performance.now();
  while (pendingCount || performance.now() - lastActivity < QUIET_MS) await delay(POLL_MS);
  if (lastFailure && lastFailure.at >= start) throw lastFailure.error;
}
