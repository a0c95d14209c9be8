/** Linux takes no argument or variable over 128 KiB, and a character may be three bytes. */
const LONGEST_ARGUMENT = 40_000;

/** An option with its value, or nothing if there is no value. */
export function flag(name: string, value: string | null | undefined): string[] {
  return value ? [name, value] : [];
}

/** Whether the system can pass a text as an argument or a variable. */
export function fitsArgument(text: string): boolean {
  return text.length <= LONGEST_ARGUMENT && !text.includes("\0");
}

export function looksLikeOption(value: string): boolean {
  return value.trimStart().startsWith("-");
}

/** A system prompt goes by its file where it could not be an argument, or might be taken for an option. */
export function systemFlag(asText: string, asFile: string, system: string | null, systemFile: string): string[] {
  return system && (!fitsArgument(system) || looksLikeOption(system)) ? [asFile, systemFile] : flag(asText, system);
}
