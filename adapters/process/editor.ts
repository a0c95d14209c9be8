import { isAbsolute } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { inspectPath } from "../fs/files.ts";
import { exactCommand } from "./exact_command.ts";
import { describeEnd } from "./spawn_group.ts";
import { findShell, IS_WINDOWS, which } from "./which.ts";

/** The shell would drop the backslashes of a program's path on Windows, and may not be there at all. */
function editorCommand(editor: string, path: string): Deno.Command {
  const isPath = isAbsolute(editor) && inspectPath(editor)?.kind === "file";
  const program = IS_WINDOWS && (isPath ? editor : which(editor));
  if (program) return exactCommand(program, { args: [path] });
  return exactCommand(findShell(), { args: ["-c", `${editor} "$@"`, editor, path] });
}

/** Runs an editor on a file, and waits for it. As for git, `editor` is a line of shell, such as `code --wait`. */
export async function runEditor(editor: string, path: string): Promise<void> {
  // Ctrl-C belongs to the editor meanwhile, and must not end slash under it.
  const ignore = () => {};
  Deno.addSignalListener("SIGINT", ignore);
  const status = await editorCommand(editor, path).spawn().status;
  Deno.removeSignalListener("SIGINT", ignore);
  if (!status.success) throw new Failure(`the editor \`${editor}\` ${describeEnd(status)}; set VISUAL or EDITOR`);
}
