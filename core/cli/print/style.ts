/** The numbers of the ANSI escape sequences. */
const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Colour = keyof typeof CODES;

/** Colours text, or leaves it as it is where colour is not wanted. */
export type Paint = (colour: Colour, text: string) => string;

/** The `Paint` for a pipe or a file. */
export function plain(_colour: Colour, text: string): string {
  return text;
}

/** The `Paint` for a terminal. */
export function coloured(colour: Colour, text: string): string {
  if (!text) return "";
  return `\x1b[${CODES[colour]}m${text}\x1b[0m`;
}
