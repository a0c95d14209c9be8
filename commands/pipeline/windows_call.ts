// cmd and PowerShell leave a `~` to the program, and Git Bash has paths of its own.
import { isInGitBash } from "../../core/base/git_bash.ts";
import type { Call } from "../../core/cli/parse/parse_call.ts";

function inHome(path: string): string {
  return path.replace(/^~(?=[\\/]|$)/, (tilde) => Deno.env.get("USERPROFILE") || tilde);
}

function operandsOf({ verb, operands }: Call): readonly string[] {
  if (verb === "check" || verb === "trust") return operands.map(inHome);
  const startsWithPath = verb === "run" || verb === "show" || verb === "list";
  return operands.map((operand, index) => startsWithPath && index === 0 ? inHome(operand) : operand);
}

/** A call that was typed on Windows, with slash's own paths as the system knows them. */
export async function fromWindowsShell(call: Call): Promise<Call> {
  if (isInGitBash({ os: Deno.build.os, env: Deno.env.get })) {
    return (await import("./git_bash_call.ts")).fromGitBash(call);
  }
  const { directory } = call.options;
  const options = directory ? { ...call.options, directory: inHome(directory) } : call.options;
  return { ...call, options, operands: operandsOf(call) };
}
