// The environment variables through which slash talks to what a shell block starts.

/** Set for one `slash` call in a block: to 1 if the block tests its exit status, and to nothing if it does not. */
export const TESTED_VARIABLE = "SLASH_TESTED";

/**
 * Holds a command that sets `ARGUMENTS`, when the arguments are too long for the environment. A shell that the block
 * starts, as in `sh -c '… "$ARGUMENTS"'`, runs that command first.
 */
export const LONG_ARGUMENTS_VARIABLE = "SLASH_LONG_ARGUMENTS";
