import type { LaunchContext, ProviderModel } from "../model/target.ts";

/** Linux refuses an argument or a variable of over 128 KiB, and one character may take three bytes. */
const LONGEST_ARGUMENT = 40_000;
/** Windows allows 32,767 characters in a variable, with its name, and as many in a whole command line. */
const LONGEST_ON_WINDOWS = 32_000;

/** An option with its value, or nothing if there is no value. */
export function flag(name: string, value: string | null | undefined): string[] {
  return value ? [name, value] : [];
}

/** Splits `model#variant` into its two parts. A part that is missing is undefined. */
export function splitVariant(model: string | null): { id?: string; variant?: string } {
  const [id, variant] = model?.split("#") ?? [];
  return { id, variant };
}

/** Splits `provider/id` into its two parts. Null if the model is not named in that way. */
export function splitProvider(model: string): ProviderModel | null {
  const [, provider, id] = /^([^/]+)\/(.+)/.exec(model) ?? [];
  return provider && id ? { provider, id } : null;
}

/** The user's value of a variable that slash adds to. A dry run shows none, since the value may hold keys. */
export function inheritedVariable(name: string, { workspace, isDryRun }: LaunchContext): string | undefined {
  return isDryRun ? undefined : workspace.env(name);
}

/** The most characters that slash puts in one argument or variable. */
export function longestArgument(os?: string): number {
  return os === "windows" ? LONGEST_ON_WINDOWS : LONGEST_ARGUMENT;
}

/** Whether the system can pass a text as an argument or a variable. */
export function fitsArgument(text: string, os?: string): boolean {
  return text.length <= longestArgument(os) && !text.includes("\0");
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
  { systemFile, workspace }: LaunchContext,
): string[] {
  if (!system) return [];
  // On Windows the program is often a batch file, which takes neither a line break nor a long line.
  const isSafe = workspace.os !== "windows" && fitsArgument(system) && !looksLikeOption(system);
  return isSafe ? [textOption, system] : [fileOption, systemFile];
}
