import { join } from "node:path";
import { inspectPath, listFolder } from "../adapters/fs/files.ts";
import { print } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { resolvePath } from "../core/base/paths.ts";
import { escapeControls } from "../core/base/text.ts";
import { isListed } from "../core/catalog/rows.ts";
import { type Choice, SHELLS, type Wanted, wantedAt } from "../core/cli/complete.ts";
import { bashLines, describedLines, openQuote, SCRIPTS, splitBashLine } from "../core/cli/completion_scripts.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { nameKey } from "../core/model/command.ts";
import { isVerb } from "../core/model/verb_names.ts";
import type { Context } from "./pipeline/context.ts";
import { listCommands } from "./pipeline/list_commands.ts";
import { listCode } from "./pipeline/plugins/inventory.ts";
import { startCall } from "./pipeline/start.ts";

function pathsFrom(typed: string, onlyFolders: boolean, { workspace }: Context): Choice[] {
  const above = typed.slice(0, typed.lastIndexOf("/") + 1);
  const folder = resolvePath(workspace.cwd, above, workspace.home);
  return listFolder(folder).filter(({ name }) => !name.startsWith(".") || typed[above.length] === ".").flatMap(
    ({ name, kind }) => {
      const isFolder = kind === "folder" || (kind === "link" && inspectPath(join(folder, name))?.kind === "folder");
      return isFolder || !onlyFolders ? [{ text: above + name + (isFolder ? "/" : "") }] : [];
    },
  );
}

async function lookUp({ lookUp, operands, prefix }: Wanted, typed: string, context: Context): Promise<Choice[]> {
  if (lookUp === "paths" || lookUp === "folders") return pathsFrom(typed, lookUp === "folders", context);
  if (lookUp === "commands") {
    const rows = (await listCommands(context)).filter(isListed);
    // Either spelling of a nested name goes on as it was begun.
    const asTyped = (name: string) =>
      nameKey(name).startsWith(nameKey(typed)) ? typed + name.slice(typed.length) : name;
    return rows.map(({ name, description }) => ({
      text: !prefix && (isVerb(name) || name.startsWith("-")) ? `/${name}` : asTyped(name),
      description,
    }));
  }
  const tools = lookUp ? (await listCode(context)).tools : [];
  if (lookUp === "tools") return tools.map(({ name, description }) => ({ text: name, description }));
  const fields = Object.entries(Object(tools.find(({ name }) => name === operands[1])?.input.properties));
  return fields.map(([name, field]) => ({ text: `${name}=`, description: String(Object(field).description ?? "") }));
}

async function choicesFor(words: readonly string[], given: Context): Promise<Choice[]> {
  const wanted = wantedAt(words);
  const { directory, from } = wanted.options;
  const { cwd, home } = given.workspace;
  const context = directory || from
    ? await startCall({ directory: directory && resolvePath(cwd, directory, home), from })
    : given;
  const typed = words.at(-1)!.slice(wanted.prefix.length);
  const found = await lookUp(wanted, typed, { ...context, showWarning() {}, showProgress() {} });
  return [...wanted.choices, ...found]
    .filter(({ text }) => text.startsWith(typed) && !/[\t\n]/.test(text) && escapeControls(text) === text)
    .map((choice) => ({ ...choice, text: wanted.prefix + choice.text }));
}

/** Prints a shell's script. That script calls back with the words typed so far, and gets the choices. */
export async function completions({ operands: [name, ...words] }: Call, context: Context): Promise<void> {
  const shell = SHELLS.find((shell) => shell === name);
  if (!shell) throw usageError(`usage: slash completions ${SHELLS.join("|")}`);
  if (!words.length) return print(SCRIPTS[shell]);
  if (shell !== "bash") return print(describedLines(shell, await choicesFor(words, context)).join("\n"));
  const [line = "", piece = "", type] = words;
  const typed = splitBashLine(line).slice(1);
  if (typed.length) {
    print(bashLines(await choicesFor(typed, context), typed.at(-1)!, piece, type === "63", openQuote(line)).join("\n"));
  }
}
