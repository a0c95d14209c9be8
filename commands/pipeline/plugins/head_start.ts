// The process for users' code takes as long to start as slash takes to read a large home. So where that process is
// likely to be needed, it starts first, and the two do their work side by side.
import { answer } from "../../../adapters/answer.ts";
import { readText } from "../../../adapters/fs/files.ts";
import type { CodeFile } from "../../../core/model/code/plugin_protocol.ts";
import { codeFilesOf, mayAddCommands } from "../../../core/plugins/code_files.ts";
import { type Context, withoutWarnings } from "../context.ts";

/** The code that trust allows. Whatever is wrong with it is reported later, if the code is really needed. */
async function filesToPrepare(context: Context): Promise<readonly CodeFile[]> {
  // A chat and a server keep their process, and choose for themselves when to start it.
  if (context.showPanel || context.watchesData) return [];
  const code = await answer(codeFilesOf(context.hosts, context.workspace), withoutWarnings(context)).catch(() => null);
  return code?.files ?? [];
}

async function prepare(files: readonly CodeFile[], context: Context): Promise<void> {
  if (!files.length) return;
  const { prepareCode } = await import("./load_code.ts");
  // If the process cannot start, a call that needs it tries again and reports that.
  await prepareCode(files, context).catch(() => {});
}

/** Starts the process, if there is any code, for a call that is about to ask that code. */
export async function prepareForAll(context: Context): Promise<void> {
  await prepare(await filesToPrepare(context), context);
}

function quotes({ path }: CodeFile, name: string): boolean {
  const file = readText(path);
  return "text" in file && ['"', "'", "`"].some((quote) => file.text.includes(quote + name + quote));
}

/** Starts the process if the text of the code suggests that it has a command of this name. */
export async function prepareIfNamed(name: string, context: Context): Promise<void> {
  const files = (await filesToPrepare(context)).filter(mayAddCommands);
  if (files.some((file) => quotes(file, name))) await prepare(files, context);
}

/** Starts the process for a name that no file has. The name is likely a typo if there is code, and its text lacks it. */
export async function prepareForName(name: string, context: Context): Promise<{ isLikelyTypo: boolean }> {
  const files = (await filesToPrepare(context)).filter(mayAddCommands);
  await prepare(files, context);
  return { isLikelyTypo: files.length > 0 && !files.some((file) => quotes(file, name)) };
}
