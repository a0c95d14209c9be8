import { forStdout, note, print, printJson } from "../adapters/terminal/output.ts";
import { printTable } from "../adapters/terminal/print_table.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { readPiped } from "../adapters/terminal/stdin.ts";
import { usageError } from "../core/base/failure.ts";
import { oneLine, trimTrailing } from "../core/base/text.ts";
import type { Call } from "../core/cli/parse_call.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import type { ToolResult } from "../core/model/plugin_protocol.ts";
import { describeInput, parseToolInput } from "../core/plugins/tool_input.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { listCode } from "./pipeline/plugins/inventory.ts";

const USAGE = "usage: slash tool list | call NAME [JSON | KEY=VALUE...] | execute CODE";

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
  await printTable(
    tools.map(({ name, input, description, source }) => [name, describeInput(input), description, source]),
  );
}

/** Words from the command line, where a lone `-` stands for piped input. */
async function orPiped(words: readonly string[], context: Context): Promise<readonly string[]> {
  return words.length === 1 && words[0] === "-"
    ? [await readPiped(true, (message) => warn(context, message)) ?? ""]
    : words;
}

export async function tool(call: Call, context: Context): Promise<void> {
  const [action = "list", ...operands] = call.operands;
  if (action === "list" && !operands.length) return await listTools(call, context);
  if (!(action === "call" && operands.length) && !(action === "execute" && operands.length === 1)) {
    throw usageError(USAGE);
  }

  const { openTool, executeScript } = await import("./pipeline/plugins/tools.ts");
  let result: ToolResult;
  if (action === "execute") {
    const [script] = await orPiped(operands, context);
    result = context.dryRun
      ? { text: "the script was not run", value: null }
      : await executeScript(script!, "user", context);
  } else {
    const { name, source, input: schema, call: run } = await openTool(operands[0]!, context);
    const input = parseToolInput(await orPiped(operands.slice(1), context), schema);
    result = context.dryRun
      ? { text: `${name} is code in ${source}, and was not run`, value: null }
      : await run(input, "user");
  }
  requireNoWarnings(context);
  if (call.options.json) printJson(result.value);
  else print(forStdout(trimTrailing(result.text, "\n")));
}
