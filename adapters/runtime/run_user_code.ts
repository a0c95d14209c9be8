import { EXIT, Failure } from "../../core/base/failure.ts";
import { describeError } from "./describe_error.ts";
import type { Owner } from "./registry.ts";

/**
 * Runs users' code, and turns what it throws into a failure that names the file and line. The message starts with
 * `prefix`, or with the owner's file if the prefix is empty.
 */
export async function runUserCode<T>(owner: Owner, prefix: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    // A failure with a status of its own, such as a usage error, comes from slash and not from the user's code.
    if (error instanceof Failure && error.status !== EXIT.failed) throw error;
    const { source } = owner.file;
    const message = describeError(error, owner.registry.environment, source);
    if (prefix || message.startsWith(`${source}:`)) throw new Failure(prefix + message);
    throw new Failure(`${source}: ${message}`);
  }
}
