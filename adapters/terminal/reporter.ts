/** Where one call's warnings and progress go. That may be stderr, a chat's screen, an MCP client or a parent slash. */
export interface Reporter {
  /** The warnings so far, each once. */
  readonly warnings: Set<string>;
  readonly showWarning: (message: string) => void;
  /** Where a tool's progress goes, if not to stderr. */
  readonly showProgress?: (text: string) => void;
}

/** The person who made a call. */
export interface User {
  /** Gives the line typed in reply, or null if there is no terminal to ask on. */
  readonly ask: (question: string) => Promise<string | null>;
}

export function warn({ warnings, showWarning }: Reporter, message: string): void {
  if (!warnings.has(message)) showWarning(message);
  warnings.add(message);
}
