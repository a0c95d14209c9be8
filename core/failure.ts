import { describeLocation, type Location } from "./source.ts";

export const EXIT = { failed: 1, wrongCall: 2, needsTrust: 3 } as const;

/** A failure that users can act on. Any other error is a fault in slash. */
export class Failure extends Error {
  constructor(readonly reason: string, readonly at?: Location, readonly status: number = EXIT.failed) {
    super(at ? `${describeLocation(at)}: ${reason}` : reason);
  }
}

export function wrongCall(reason: string): Failure {
  return new Failure(reason, undefined, EXIT.wrongCall);
}

/**
 * For an unknown name that is near a known one, where an untrusted project's code was not searched. slash does not ask
 * for trust then, since asking after every typo would teach people to say yes.
 */
export function likelyTypo(message: string): Failure {
  const ways = "run `slash trust`, or for one call pass --trust or set SLASH_TRUST=1";
  const withheld = `This project is not trusted, so not all of it was searched. To search the rest, ${ways}.`;
  return new Failure(`${message}\n${withheld}`, undefined, EXIT.needsTrust);
}

/** For a `catch` that handles failures alone. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  throw error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
