import { describeLocation, type Location } from "./source.ts";

/** The exit statuses of a call that fails. */
export const EXIT = { failed: 1, usage: 2, needsTrust: 3 } as const;

/** A failure that users can act on. Any other error is a fault in slash. */
export class Failure extends Error {
  constructor(readonly reason: string, readonly at?: Location, readonly status: number = EXIT.failed) {
    super(at ? `${describeLocation(at)}: ${reason}` : reason);
  }
}

/** A failure in how slash was called, such as a missing argument. */
export function usageError(reason: string): Failure {
  return new Failure(reason, undefined, EXIT.usage);
}

/** Returns a caught error if it is a `Failure`, and throws any other error again. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

/** The message of anything that was thrown, whether or not it is an `Error`. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
