const MIB = 1024 * 1024;

/** The limits on size, depth and time. `--timeout` replaces the times. */
export const LIMITS = {
  fileBytes: 4 * MIB,
  promptBytes: 32 * MIB,
  /** Linux takes no variable over 128 KiB into a program's environment. */
  variableBytes: 120_000,
  /** How many levels deep slash may call itself from shell blocks. */
  nesting: 16,
  loadSeconds: 10,
  modSeconds: 30,
  /** How many turns in a row mods may add to one of the user's. */
  modTurns: 100,
  runSeconds: 600,
  agentStartSeconds: 60,
  agentSilenceSeconds: 1800,
} as const;

export const FILE_TOO_LARGE = "is over the limit of 4 MiB for a command or configuration file";
export const PROMPT_TOO_LARGE = "the prompt is over the limit of 32 MiB";
