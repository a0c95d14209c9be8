import { isAbsolute, join } from "node:path";
import { answer } from "../../adapters/answer.ts";
import { inspectPath, systemReason } from "../../adapters/fs/files.ts";
import { realPath } from "../../adapters/fs/real_path.ts";
import { parentCall, report, requireReportFile } from "../../adapters/process/blocks/parent_call.ts";
import { IS_WINDOWS, keepProgramsOffCurrentFolder } from "../../adapters/process/which.ts";
import { askLine, hideNotes, printWarning } from "../../adapters/terminal/output.ts";
import { Failure, usageError } from "../../core/base/failure.ts";
import type { Options } from "../../core/cli/parse/options.ts";
import { settingsOf } from "../../core/cli/parse/settings.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { type Environment, findWorkspace } from "../../core/workspace/workspace.ts";
import type { Context } from "./context.ts";

function currentFolder(directory: string | undefined): string {
  try {
    if (directory) Deno.chdir(directory);
    return realPath(".");
  } catch (error) {
    if (directory) throw usageError(`cannot go to ${directory}: ${systemReason(error)}`);
    throw new Failure(`cannot find the current folder: ${systemReason(error)}`);
  }
}

/** The home folder, which must be absolute: a relative one could lie in a project, and pass for the user's own. */
async function homeFolder(): Promise<string> {
  // On Windows the agents go by USERPROFILE, even where Git Bash or the user has set HOME.
  const variable = IS_WINDOWS ? "USERPROFILE" : "HOME";
  const named = Deno.env.get(variable);
  if (named && isAbsolute(named)) return named;
  // Without the variable the system looks the user up, and the programs that slash starts do the same.
  Deno.env.delete(variable);
  const { homedir } = await import("node:os");
  // A user who has no home folder has no commands in it, and nothing can be written below this path.
  return homedir() || "/dev/null";
}

/** On Windows, HOME may differ from the home folder. If slash has state below HOME, that state is the one in use. */
function stateHome(): string | undefined {
  const home = IS_WINDOWS ? Deno.env.get("HOME") : undefined;
  return home && isAbsolute(home) && inspectPath(join(home, ".local/state/slash")) ? home : undefined;
}

/** The context of this process's call. */
export async function startCall(options: Options): Promise<Context> {
  const settings = settingsOf(options);
  if (options.quiet) hideNotes();
  keepProgramsOffCurrentFolder();
  requireReportFile();
  const parent = parentCall();
  // Deno throws for a name that no variable can have, and a template may give any.
  const env = (name: string) => /^[^=\0]+$/.test(name) ? Deno.env.get(name) : undefined;
  const environment: Environment = {
    cwd: currentFolder(options.directory),
    home: await homeFolder(),
    stateHome: stateHome(),
    os: Deno.build.os,
    hostFolders: new Set(HOSTS.flatMap((host) => host.hiddenFolders)),
    env,
  };
  const context: Context = {
    ...settings,
    workspace: { ...environment, repository: null, folders: [] },
    trusted: (project) => options.trust ?? parent?.trusted.includes(project) ?? false,
    ask: askLine,
    chain: parent?.chain ?? [],
    warnings: new Set(),
    showWarning(message) {
      // Under `--strict` a warning is the reason for a failure.
      if (options.quiet && !options.strict) return;
      const toldParent = report({ kind: "warning", message });
      if (!toldParent) printWarning(message);
    },
  };
  return { ...context, workspace: await answer(findWorkspace(environment), context) };
}
