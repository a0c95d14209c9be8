/** Where one call's warnings and progress go. That may be stderr, a chat's screen, an MCP client or a parent slash. */
export interface Reporter {
  /** The warnings that have been shown so far. */
  readonly warnings: Set<string>;
  readonly showWarning: (message: string) => void;
  /** Shows a tool's progress. By default, progress goes to stderr. */
  readonly showProgress?: (text: string) => void;
}

/** The person who made a call. */
export interface User {
  /** Gives the line typed in reply, or null if there is no terminal to ask on. */
  readonly ask: (question: string) => Promise<string | null>;
  /** Called when an agent's request for permission is refused because there was nobody to answer it. */
  readonly onUnanswered?: () => void;
}

/** Shows a warning, unless the same one has already been shown during this call. */
export function warn({ warnings, showWarning }: Reporter, message: string): void {
  if (!warnings.has(message)) showWarning(message);
  warnings.add(message);
}
