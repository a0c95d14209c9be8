import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import type { Options } from "../core/cli/options.ts";
import { settingsOf } from "../core/cli/settings.ts";
import { Failure, wrongCall } from "../core/failure.ts";
import { type Start, survey } from "../core/world.ts";
import { answer } from "./answer.ts";
import type { Context } from "./context.ts";
import { systemReason } from "./files.ts";
import { outerCall, report } from "./outer_call.ts";
import { askLine, printWarning } from "./terminal.ts";

function currentFolder(directory: string | undefined): string {
  try {
    if (directory) Deno.chdir(directory);
    return Deno.realPathSync(".");
  } catch (error) {
    if (directory) throw wrongCall(`cannot go to ${directory}: ${systemReason(error)}`);
    throw new Failure(`cannot find the current folder: ${systemReason(error)}`);
  }
}

/** The home folder, which must be absolute: a relative one could lie in a project, and pass for the user's own. */
function homeFolder(): string {
  const named = Deno.env.get("HOME");
  if (named && isAbsolute(named)) return named;
  // Without the variable the system looks the user up, and the programs that slash starts do the same.
  Deno.env.delete("HOME");
  const home = homedir();
  if (!home) throw new Failure("cannot find the home folder; set HOME");
  return home;
}

/** The context of this process's call. */
export async function startCall(options: Options): Promise<Context> {
  const settings = settingsOf(options);
  const outer = outerCall();
  const env = (name: string) => /^[^=\0]+$/.test(name) ? Deno.env.get(name) : undefined;
  const start: Start = {
    cwd: currentFolder(options.directory),
    home: homeFolder(),
    os: Deno.build.os,
    env,
  };
  const context: Context = {
    ...settings,
    world: { ...start, repository: null, folders: [] },
    trusted: (project) => options.trust ?? outer?.trusted.includes(project) ?? false,
    ask: askLine,
    chain: outer?.chain ?? [],
    warnings: new Set(),
    showWarning: (message) => report({ kind: "warning", message }) || printWarning(message),
  };
  return { ...context, world: await answer(survey(start), context) };
}
