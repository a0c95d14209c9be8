import { describeLocation, type Location } from "./source.ts";

export const EXIT = { failed: 1, usage: 2, needsTrust: 3 } as const;

/** A failure that users can act on. Any other error is a fault in slash. */
export class Failure extends Error {
  constructor(readonly reason: string, readonly at?: Location, readonly status: number = EXIT.failed) {
    super(at ? `${describeLocation(at)}: ${reason}` : reason);
  }
}

export function usageError(reason: string): Failure {
  return new Failure(reason, undefined, EXIT.usage);
}

/** For a `catch` that handles failures alone. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
