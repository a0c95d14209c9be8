import process from "node:process";
import { IS_WINDOWS, which } from "../process/which.ts";

/** The runtimes that users' code is written for. Bun comes first, because it runs the scripts of both. */
const RUNTIMES = ["bun", "node"];

/** On Windows, only a shell can start a `.cmd` file such as npm installs. */
function startsWithoutShell(path: string | null): boolean {
  return path !== null && (!IS_WINDOWS || /\.exe$/i.test(path));
}

/**
 * Points `process.execPath` at Bun or Node, since users' code starts that path in order to run a script. Left alone, it
 * is Deno, which takes Node's arguments only from `node:child_process`, or in a binary it is slash, which runs no script.
 */
export function useScriptRuntime(): void {
  const installed = RUNTIMES.map((name) => which(name)).find(startsWithoutShell);
  // With neither installed, a binary has nothing to offer, and the attempt fails with an error that names Node.
  const path = installed ?? (Deno.build.standalone ? "node" : Deno.execPath());
  process.execPath = path;
  process.argv = [path, ...process.argv.slice(1)];
}
