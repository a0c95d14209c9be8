/** A bare verb is always the verb, so a command with one of these names is reached only as `/name`. */
export const VERB_NAMES = [
  "list",
  "run",
  "show",
  "check",
  "new",
  "convert",
  "tool",
  "mcp",
  "chat",
  "trust",
  "completions",
  "help",
] as const;

export type Verb = (typeof VERB_NAMES)[number];

export function isVerb(word: string): word is Verb {
  return VERB_NAMES.some((verb) => verb === word);
}
