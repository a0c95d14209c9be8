import { columns, forStdout, note, paintFor, print, printJson } from "../adapters/terminal/output.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { readPiped } from "../adapters/terminal/stdin.ts";
import { usageError } from "../core/base/failure.ts";
import { oneLine, trimTrailing } from "../core/base/text.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import type { Column } from "../core/cli/print/table.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { ToolResult } from "../core/model/code/tool_call.ts";
import { describeInput, parseToolInput } from "../core/plugins/tool_input.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { listCode } from "./pipeline/plugins/inventory.ts";
import { executeScript, openTool } from "./pipeline/plugins/tools.ts";

const USAGE = "usage: slash tool list | call NAME [JSON | KEY=VALUE...] | execute CODE";
/** The columns of a tool's name, input, description and source. */
const COLUMNS: readonly Column[] = [
  { colour: "bold", minWidth: 32 },
  { colour: "cyan", minWidth: 10 },
  { minWidth: 24 },
  { colour: "dim", minWidth: 20 },
];

async function listTools({ options }: Call, context: Context): Promise<void> {
  const { tools, collisions } = await listCode(context);
  for (const message of Object.values(collisions)) warn(context, message);
  requireNoWarnings(context);
  if (options.json) return printJson(tools);
  if (!tools.length) {
    const places = HOSTS.flatMap(({ title, code }) => code ? `${title}'s lie in ${code.toolFolders}` : []);
    return note(`no tools; ${places.join(", and ")}`);
  }
  if (!Deno.stdout.isTerminal()) {
    return print(tools.map((tool) => `${oneLine(tool.name)}\t${oneLine(tool.description)}`).join("\n"));
  }
  const rows = tools.map(({ name, input, description, source }) => [name, describeInput(input), description, source]);
  // A table loads the library that measures text.
  const { table } = await import("../core/cli/print/table.ts");
  print(table(rows, COLUMNS, columns(), paintFor(Deno.stdout)));
}

/** The words themselves, or the piped input if the only word is `-`. */
async function orPiped(words: readonly string[], context: Context): Promise<readonly string[]> {
  if (words.length !== 1 || words[0] !== "-") return words;
  const piped = await readPiped(true, context);
  return [piped ?? ""];
}

async function callTool(name: string, words: readonly string[], context: Context): Promise<ToolResult> {
  const opened = await openTool(name, context);
  const input = parseToolInput(await orPiped(words, context), opened.input);
  if (context.dryRun) return { text: `${opened.name} is code in ${opened.source}, and was not run`, value: null };
  return await opened.call(input, "user");
}

async function execute(operand: string, context: Context): Promise<ToolResult> {
  const [script] = await orPiped([operand], context);
  if (context.dryRun) return { text: "the script was not run", value: null };
  return await executeScript(script!, "user", context);
}

function printResult(result: ToolResult, { options }: Call, context: Context): void {
  const kinds = (result.files ?? []).map(({ name, mime }) => name ? `${name} (${mime})` : mime);
  if (kinds.length) {
    warn(context, `the result's files are left out, since only an MCP client can take them: ${kinds.join(", ")}`);
  }
  requireNoWarnings(context);
  if (options.json) printJson(result.value);
  else print(forStdout(trimTrailing(result.text, "\n")));
}

/** `slash tool` lists the tools of plugins and mods, calls one, or executes a script that calls them. */
export async function tool(call: Call, context: Context): Promise<void> {
  const [action = "list", first, ...rest] = call.operands;
  if (action === "list" && first === undefined) {
    await listTools(call, context);
  } else if (action === "call" && first !== undefined) {
    printResult(await callTool(first, rest, context), call, context);
  } else if (action === "execute" && first !== undefined && !rest.length) {
    printResult(await execute(first, context), call, context);
  } else {
    throw usageError(USAGE);
  }
}
