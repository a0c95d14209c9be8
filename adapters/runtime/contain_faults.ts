import { createRequire } from "node:module";
import process from "node:process";
import type { Readable } from "node:stream";
import { describeError } from "./describe_error.ts";
import type { Registry } from "./registry.ts";
import { watchTimers } from "./timers.ts";

function reportUncaughtErrors(registry: Registry): void {
  function report(event: Event, error: unknown): void {
    event.preventDefault();
    registry.note(describeError(error, registry.environment));
  }
  addEventListener("error", (event) => report(event, event.error));
  addEventListener("unhandledrejection", (event) => report(event, event.reason));
}

function forbidExit(): void {
  process.exit = (code) => {
    throw new Error(`the code called process.exit(${code ?? ""})`);
  };
}

/** Gives users' code an empty stdin, because on Windows the real one carries slash's messages. */
function hideStdin(): void {
  let emptyStream: Readable | undefined;
  Object.defineProperty(process, "stdin", {
    get() {
      emptyStream ??= createRequire(Deno.execPath())("node:stream").Readable.from([]);
      return emptyStream;
    },
  });
}

/** Keeps one file's mistakes from ending or spoiling the process that all of them share. */
export function containFaults(registry: Registry): void {
  reportUncaughtErrors(registry);
  forbidExit();
  hideStdin();
  watchTimers(registry);
}
