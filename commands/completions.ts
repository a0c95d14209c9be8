import { join } from "node:path";
import { answer } from "../adapters/answer.ts";
import { inspectPath, listFolder } from "../adapters/fs/files.ts";
import { print } from "../adapters/terminal/output.ts";
import { usageError } from "../core/base/failure.ts";
import { isRecord } from "../core/base/is_record.ts";
import { resolvePath } from "../core/base/paths.ts";
import type { FolderEntry } from "../core/base/questions.ts";
import { escapeControls } from "../core/base/text.ts";
import { otherNames } from "../core/catalog/other_names.ts";
import { isListed } from "../core/catalog/rows.ts";
import { openQuote, splitBashLine } from "../core/cli/complete/bash_line.ts";
import { type Choice, complete, type Completion } from "../core/cli/complete/complete.ts";
import { bashLines, describedLines } from "../core/cli/complete/print_choices.ts";
import { SCRIPTS } from "../core/cli/complete/scripts.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { VERBS } from "../core/cli/parse/verbs.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { nameKey } from "../core/model/command.ts";
import { isVerb } from "../core/model/verb_names.ts";
import type { Context } from "./pipeline/context.ts";
import { readCommands } from "./pipeline/list_commands.ts";
import { listCode } from "./pipeline/plugins/inventory.ts";
import { startCall } from "./pipeline/start.ts";

/** bash's `COMP_TYPE` on a second Tab, which lists the choices. 63 is the code of the character `?`. */
const BASH_LISTING = "63";

function leadsToFolder({ name, kind }: FolderEntry, parent: string): boolean {
  return kind === "folder" || (kind === "link" && inspectPath(join(parent, name))?.kind === "folder");
}

/** The entries of the folder that has been typed so far. Hidden ones are offered only once their dot is typed. */
function pathChoices(typed: string, { workspace }: Context): Choice[] {
  const typedFolder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const folder = resolvePath(workspace.cwd, typedFolder, workspace.home);
  const wantsHidden = typed[typedFolder.length] === ".";
  return listFolder(folder)
    .filter(({ name }) => wantsHidden || !name.startsWith("."))
    .map((entry) => ({ text: typedFolder + entry.name + (leadsToFolder(entry, folder) ? "/" : "") }));
}

function spellCommand(name: string, typed: string, prefix: string): string {
  // Without a leading slash, such a name would be taken for a verb or an option.
  if (!prefix && (isVerb(name) || name.startsWith("-"))) return `/${name}`;
  // `git:commit` and `git/commit` are one name, as are its Unicode forms, so the spelling that was begun is kept.
  const begun = nameKey(typed);
  return nameKey(name).startsWith(begun) ? typed + name.normalize().slice(begun.length) : name;
}

async function commandChoices(typed: string, prefix: string, context: Context): Promise<Choice[]> {
  const { rows, catalog } = await readCommands(context, { mayUseCache: true });
  const listed = rows.filter((row) => isListed(row) || (row.status === "built-in" && row.name === "init"));
  return [...listed, ...otherNames(catalog, typed)].map(({ name, description }) => ({
    text: spellCommand(name, typed, prefix),
    description,
  }));
}

async function toolChoices(context: Context): Promise<Choice[]> {
  const { tools } = await listCode(context, { mayUseCache: true });
  return tools.map(({ name, description }) => ({ text: name, description }));
}

async function fieldChoices(toolName: string | undefined, context: Context): Promise<Choice[]> {
  const { tools } = await listCode(context, { mayUseCache: true });
  const properties = tools.find(({ name }) => name === toolName)?.input.properties;
  if (!isRecord(properties)) return [];
  return Object.entries(properties).map(([name, schema]) => ({
    text: `${name}=`,
    description: isRecord(schema) ? String(schema.description ?? "") : "",
  }));
}

async function ruleChoices(context: Context): Promise<Choice[]> {
  const { allRules } = await import("../core/check/all_rules.ts");
  const rules = await answer(allRules(HOSTS), context);
  return rules.map(({ id, doc }) => ({ text: id, description: doc.summary }));
}

async function lookUpChoices(completion: Completion, typed: string, context: Context): Promise<Choice[]> {
  switch (completion.lookUp) {
    case "paths":
      return pathChoices(typed, context);
    case "folders":
      return pathChoices(typed, context).filter(({ text }) => text.endsWith("/"));
    case "commands":
      return await commandChoices(typed, completion.prefix, context);
    case "tools":
      return await toolChoices(context);
    case "fields":
      return await fieldChoices(completion.call.operands[1], context);
    case "rules":
      return await ruleChoices(context);
    case undefined:
      return [];
  }
}

/** The context that the typed line would run in, with its `-C` and `--from`, and with no messages to spoil the line. */
async function contextOfLine({ directory, from }: Call["options"], given: Context): Promise<Context> {
  const { cwd, home } = given.workspace;
  const context = directory || from
    ? await startCall({ directory: directory && resolvePath(cwd, directory, home), from })
    : given;
  return { ...context, showWarning() {}, showProgress() {} };
}

/** Tabs and line ends would break the reply apart, and other control characters could steer the terminal. */
function isSafeToOffer(text: string): boolean {
  return !/[\t\n]/.test(text) && escapeControls(text) === text;
}

async function choicesFor(words: readonly string[], given: Context): Promise<Choice[]> {
  const completion = complete(words);
  const context = await contextOfLine(completion.call.options, given);
  const typed = words.at(-1)!.slice(completion.prefix.length);
  const lookedUp = await lookUpChoices(completion, typed, context);
  return [...completion.choices ?? [], ...lookedUp]
    .filter(({ text }) => text.startsWith(typed) && isSafeToOffer(text))
    .map((choice) => ({ ...choice, text: completion.prefix + choice.text }));
}

/** bash's script passes the line up to the cursor, the part of the last word that it replaces, `COMP_TYPE` and `COLUMNS`. */
async function replyToBash(
  [line = "", replaced = "", type, width]: readonly string[],
  context: Context,
): Promise<string[]> {
  const words = splitBashLine(line).slice(1);
  const word = words.at(-1);
  if (word === undefined) return [];
  const choices = await choicesFor(words, context);
  const columns = Number(width) || Infinity;
  return bashLines(choices, { word, replaced, quote: openQuote(line), isListing: type === BASH_LISTING, columns });
}

/**
 * `slash completions` prints a shell's script. That script calls back with what has been typed, and gets the choices.
 */
export async function completions({ operands: [shell = "", ...words] }: Call, context: Context): Promise<void> {
  if (!Object.hasOwn(SCRIPTS, shell)) throw usageError(`usage: slash completions ${VERBS.completions.operands}`);
  if (!words.length) return print(SCRIPTS[shell]!);
  const lines = shell === "bash"
    ? await replyToBash(words, context)
    : describedLines(shell, await choicesFor(words, context));
  print(lines.join("\n"));
}
