import { Failure } from "../../core/base/failure.ts";
import { exactCommand } from "./exact_command.ts";
import { describeEnd } from "./spawn_group.ts";
import { findShell } from "./which.ts";

/** Runs an editor on a file, and waits for it. As for git, `editor` is a line of shell, such as `code --wait`. */
export async function runEditor(editor: string, path: string): Promise<void> {
  // Ctrl-C belongs to the editor meanwhile, and must not end slash under it.
  const ignore = () => {};
  Deno.addSignalListener("SIGINT", ignore);
  const command = exactCommand(findShell(), { args: ["-c", `${editor} "$@"`, editor, path] });
  const status = await command.spawn().status;
  Deno.removeSignalListener("SIGINT", ignore);
  if (!status.success) throw new Failure(`the editor \`${editor}\` ${describeEnd(status)}; set VISUAL or EDITOR`);
}
