import { dirname, join, resolve } from "node:path";
import { commandLineFault, isBatchFile, readNpmShim } from "../../core/agents/windows_programs.ts";
import { shellQuote } from "../../core/base/text.ts";
import { IS_WINDOWS, which } from "./which.ts";

const SCRIPT_VARIABLE = "SLASH_SHELL_SCRIPT";

/**
 * Git's bash splits its command line by rules of its own, which expand wildcards and drop apostrophes and backslashes.
 * So the script of `bash -c SCRIPT NAME WORD…` travels in a variable, and so do its words.
 */
function withScriptInVariable({ args = [], env, ...options }: Deno.CommandOptions): Deno.CommandOptions {
  const [, script, , ...words] = args;
  const text = `unset ${SCRIPT_VARIABLE}; set -- ${words.map(shellQuote).join(" ")}; ${script}`;
  return { ...options, args: ["-c", `eval "$${SCRIPT_VARIABLE}"`, "bash"], env: { ...env, [SCRIPT_VARIABLE]: text } };
}

/**
 * The words that start a program. A batch file that npm wrote gives way to the call of Node in it, because a batch
 * file takes no line break, and after Ctrl-C asks "Terminate batch job?".
 */
function withoutNpmShim(program: string, cwd: Deno.CommandOptions["cwd"]): [string, ...string[]] {
  if (!isBatchFile(program)) return [program];
  const path = resolve(String(cwd ?? "."), program);
  const shim = readNpmShim(Deno.readTextFileSync(path));
  const node = shim && (which("node.exe", dirname(path)) ?? which("node.exe"));
  return shim && node ? [node, ...shim.options, join(dirname(path), shim.script)] : [program];
}

/** A `Deno.Command` whose arguments arrive as they are on Windows too. Throws if they cannot. */
export function exactCommand(program: string, options: Deno.CommandOptions): Deno.Command {
  if (!IS_WINDOWS) return new Deno.Command(program, options);
  const isShellScript = /[\\/](ba)?sh\.exe$/i.test(program) && options.args?.[0] === "-c";
  if (isShellScript) return new Deno.Command(program, withScriptInVariable(options));
  const [file, ...args] = [...withoutNpmShim(program, options.cwd), ...options.args ?? []];
  const fault = commandLineFault(file, args);
  if (fault) throw new Error(fault);
  return new Deno.Command(file, { ...options, args });
}
