import { isAbsolute } from "node:path";
import { runEditor } from "../../adapters/process/editor.ts";
import { forStdout, note, print } from "../../adapters/terminal/output.ts";
import { usageError } from "../../core/base/failure.ts";
import type { Origin } from "../../core/model/origin.ts";
import type { Context } from "./context.ts";
import type { Resolved } from "./resolve_command.ts";

/** The file that defines a command, and whether a plugin's update or `convert` could overwrite it. */
function fileOf(resolved: Resolved): { path: string; source: string; origin?: Origin; generated?: boolean } {
  if (resolved.kind === "built-in") {
    throw usageError(
      `/${resolved.name} is built in, and has no file; \`slash new ${resolved.name}\` writes one to replace it`,
    );
  }
  if (resolved.kind === "code") return resolved.command.file;
  const { entry } = resolved;
  // An editor would not follow a link that was saved as text.
  return entry.savedLinks?.length ? { ...entry, path: entry.real } : entry;
}

/** Opens a command's file in the user's editor, for `--edit`. */
export async function editCommand(resolved: Resolved, { workspace, dryRun }: Context): Promise<number> {
  const { path, source, origin, generated } = fileOf(resolved);
  if (!isAbsolute(path)) throw usageError(`this command is defined in the variable ${source}, and has no file`);
  if (origin?.kind === "plugin" && origin.isCopy) {
    note(`${source} belongs to the plugin ${origin.name}; an update of it will overwrite your changes`);
  }
  if (generated) note(`${source} is a copy; \`slash convert --force\` will overwrite your changes`);
  const usualEditor = workspace.os === "windows" ? "notepad" : "vi";
  if (dryRun) print(forStdout(path));
  else await runEditor(workspace.env("VISUAL") || workspace.env("EDITOR") || usualEditor, path);
  return 0;
}
