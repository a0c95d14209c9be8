// How Windows finds a program, and what its command line can carry.

/** The kinds of file that can be started. `PATHEXT` names others too, such as `.js`, that only a shell can open. */
const STARTABLE = [".com", ".exe", ".bat", ".cmd"];
const LONGEST_LINE = 32_767;
const LONGEST_BATCH_LINE = 8191;
/** Room for the words round the arguments: cmd's own, or the paths of Node and of a script in the file that npm writes. */
const BATCH_RESERVE = 500;

/** The names that a program's file may have, in the order of `PATHEXT`. */
export function programFileNames(program: string, pathExt: string | undefined): string[] {
  if (STARTABLE.some((extension) => program.toLowerCase().endsWith(extension))) return [program];
  const listed = pathExt ? pathExt.toLowerCase().split(";") : STARTABLE;
  return listed.filter((extension) => STARTABLE.includes(extension)).map((extension) => program + extension);
}

/** The last line of the batch file that npm writes for a script. The groups are Node's options and the script. */
const NPM_SHIM_CALL = /^endLocal & goto #_undefined_# .* "%_prog%" ([-\w=. ]*) "%dp0%\\([^"%]+)" %\*\s*$/m;

export function isBatchFile(program: string): boolean {
  return /\.(bat|cmd)$/i.test(program);
}

/** The call of Node in a batch file that npm wrote, with a path from the file's folder. Null if the file does more. */
export function readNpmShim(text: string): { options: string[]; script: string } | null {
  const [, options = "", script] = NPM_SHIM_CALL.exec(text) ?? [];
  const setsVariables = /^@SET /m.test(text);
  if (!script || setsVariables || !text.includes('SET "_prog=node"')) return null;
  return { options: options.split(" ").filter(Boolean), script };
}

/** The most that a word takes of a command line, with a space, its quotes and its escapes. */
function escapedLength(word: string, isBatch: boolean): number {
  const escaped = word.replace(/["\\]/g, "$&$&");
  // This is how Deno keeps cmd from reading a variable.
  return ` "${isBatch ? escaped.replaceAll("%", "%%cd:~,%") : escaped}"`.length;
}

/** Why Windows cannot start a program with these arguments. Null if it can. */
export function commandLineFault(program: string, args: readonly string[]): string | null {
  const isBatch = isBatchFile(program);
  if (isBatch && args.some((word) => /[\r\n]/.test(word))) {
    return "Windows cannot pass a line break in an argument to a batch file";
  }
  const length = [program, ...args].reduce((sum, word) => sum + escapedLength(word, isBatch), 0);
  if (isBatch && length + BATCH_RESERVE > LONGEST_BATCH_LINE) {
    return "its arguments are too long for the 8,191 characters that Windows allows in a line of a batch file";
  }
  return length > LONGEST_LINE ? "its arguments are too long for the 32,767 characters that Windows allows" : null;
}
