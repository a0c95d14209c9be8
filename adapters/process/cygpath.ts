import { withDriveLetter } from "../../core/base/git_bash.ts";
import { which } from "./which.ts";

/** The `/tmp` of `/tmp/a`, unless that name has an unusual character. */
const PLAIN_TOP_FOLDER = /^\/[\w.-]*(?=\/|$)/;

/** What Windows calls a path of Git Bash. Only Git Bash's own `cygpath` knows where a folder such as `/tmp` lies. */
export function windowsPath(path: string): string {
  const onDrive = withDriveLetter(path);
  // Windows knows a network path, which starts with two slashes.
  const cygpath = /^\/(?!\/)/.test(onDrive) ? which("cygpath") : null;
  if (!cygpath) return onDrive;
  // On a command line, a program of MSYS would read the quotes and wildcards in a name, so only a plain top
  // folder is asked about.
  const top = PLAIN_TOP_FOLDER.exec(path)?.[0] ?? "/";
  const { success, stdout } = new Deno.Command(cygpath, { args: ["--mixed", top] }).outputSync();
  return success ? new TextDecoder().decode(stdout).trimEnd() + path.slice(top.length) : path;
}
