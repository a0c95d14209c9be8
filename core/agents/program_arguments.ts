/** Linux refuses an argument or a variable of over 128 KiB, and one character may take three bytes. */
const LONGEST_ARGUMENT = 40_000;

/** An option with its value, or nothing if there is no value. */
export function flag(name: string, value: string | null | undefined): string[] {
  return value ? [name, value] : [];
}

/** Splits `model#variant` into its two parts. A part that is missing is undefined. */
export function splitVariant(model: string | null): { id?: string; variant?: string } {
  const [id, variant] = model?.split("#") ?? [];
  return { id, variant };
}

/** Whether the system can pass a text as an argument or a variable. */
export function fitsArgument(text: string): boolean {
  return text.length <= LONGEST_ARGUMENT && !text.includes("\0");
}

/** Whether a program might read a value as an option, because it starts with a dash. */
export function looksLikeOption(value: string): boolean {
  return value.trimStart().startsWith("-");
}

/**
 * The option that passes a system prompt. It is `textOption` with the text itself where that is safe. If the text
 * cannot be an argument, or might be taken for an option, it is `fileOption` with the path of a file that holds it.
 */
export function systemFlag(
  textOption: string,
  fileOption: string,
  system: string | null,
  systemFile: string,
): string[] {
  if (!system) return [];
  const isSafe = fitsArgument(system) && !looksLikeOption(system);
  return isSafe ? [textOption, system] : [fileOption, systemFile];
}
