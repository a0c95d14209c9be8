import { showStatus } from "../terminal/output.ts";
import { delay } from "./time.ts";

/** The signals that end slash, each with the exit status that a shell would report for it. */
const STATUS_BY_SIGNAL = Deno.build.os === "windows"
  ? { SIGINT: 130, SIGBREAK: 149 }
  : { SIGINT: 130, SIGTERM: 143, SIGHUP: 129, SIGQUIT: 131 };

/** How long a run of synchronous steps may keep a signal waiting. Each wait for one costs a millisecond or two. */
const SIGNAL_DELAY_MS = 25;

type CleanUp = () => unknown;

const cleanUps = new Set<CleanUp>();
let isListening = false;
let lastCheck = -Infinity;
let signalHandler: ((signal: Deno.Signal) => void) | null = null;
let exiting: Promise<never> | undefined;

async function cleanUpAndExit(status: number): Promise<never> {
  // The async wrapper keeps a clean-up that throws at once from stopping the others.
  await Promise.allSettled(Array.from(cleanUps, async (cleanUp) => await cleanUp()));
  // The status line is cleared last, because a spinner keeps turning during the clean-up.
  showStatus("");
  Deno.exit(status);
}

/** Runs the clean-ups and ends slash. If it is called more than once, the first status counts. */
export function exit(status: number): Promise<never> {
  exiting ??= cleanUpAndExit(status);
  return exiting;
}

/** Waits until the listeners have had any signal that came during synchronous steps. */
async function deliverSignals(): Promise<void> {
  // The offline build looks for signals only while it waits.
  await delay(1);
  // Deno fires a timer ahead of the signal if a pause, as for garbage collection, outlasts it. A message queues behind.
  const { port1: receiver, port2: sender } = new MessageChannel();
  await new Promise((resolve) => {
    receiver.onmessage = resolve;
    sender.postMessage(null);
  });
  receiver.close();
}

/** The same as `exit` for a call that has done its work. A signal that `checkForSignals` has kept waiting comes first. */
export async function finish(status: number): Promise<never> {
  if (lastCheck > -Infinity) await deliverSignals();
  return exit(status);
}

/**
 * Returns at once, unless slash is exiting, in which case it never returns. Call it after waiting for a child process,
 * so that the partial output of a child that slash has just ended is not taken for a result.
 */
export async function hangIfExiting(): Promise<void> {
  await exiting;
}

/** From now on, a signal ends slash only when slash next waits, so that no synchronous step is cut short. */
export function deferSignals(): void {
  if (isListening) return;
  isListening = true;
  for (const [signal, status] of Object.entries(STATUS_BY_SIGNAL)) {
    Deno.addSignalListener(signal as Deno.Signal, () => {
      if (signalHandler) signalHandler(signal as Deno.Signal);
      else exit(status);
    });
  }
}

/** Gives the signals that would end slash to a handler instead. Returns a function that takes them back. */
export function divertSignals(handler: (signal: Deno.Signal) => void): () => void {
  deferSignals();
  signalHandler = handler;
  return () => signalHandler = null;
}

/** Lets a deferred signal end slash here. A long run of synchronous steps calls this between the steps. */
export async function checkForSignals(): Promise<void> {
  if (performance.now() - lastCheck >= SIGNAL_DELAY_MS) {
    await deliverSignals();
    lastCheck = performance.now();
  }
  await hangIfExiting();
}

/** Registers a function to run when slash ends, even by a signal. Returns a function that unregisters it. */
export function onExit(cleanUp: CleanUp): () => void {
  deferSignals();
  cleanUps.add(cleanUp);
  return () => cleanUps.delete(cleanUp);
}
