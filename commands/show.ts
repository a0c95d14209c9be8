import { answer, withMemory } from "../adapters/answer.ts";
import { paintFor, print, printJson, screenSize } from "../adapters/terminal/output.ts";
import { warn } from "../adapters/terminal/reporter.ts";
import { asFailure, EXIT, usageError } from "../core/base/failure.ts";
import { oneLine, paragraphs } from "../core/base/text.ts";
import { identityOfBuiltIn } from "../core/catalog/built_ins.ts";
import { type Catalog, readCatalog } from "../core/catalog/catalog.ts";
import { type CommandLine, splitOperands } from "../core/catalog/find_command.ts";
import { rivalsInMenus } from "../core/catalog/menu.ts";
import { rowsOf } from "../core/catalog/rows.ts";
import { Menus } from "../core/catalog/seen_by.ts";
import type { Call } from "../core/cli/parse/parse_call.ts";
import { describeExplanation, highlight } from "../core/cli/print/explanation.ts";
import type { Holdings, PluginHoldings } from "../core/doctor/holdings.ts";
import { explain, explainWithoutTemplate, type Explanation, type Standing } from "../core/expand/explain.ts";
import { HOSTS } from "../core/hosts/mod.ts";
import { nameKey } from "../core/model/command.ts";
import { identityOf, identityOfCode } from "../core/model/entry.ts";
import { pluginNameOf } from "../core/model/origin.ts";
import type { ToolInfo } from "../core/model/code/plugin_protocol.ts";
import type { Identity } from "../core/model/result.ts";
import { readAddedSkills, withAddedSkills } from "../core/plugins/added_skills.ts";
import type { Template } from "../core/template/template.ts";
import { type Context, requireNoWarnings } from "./pipeline/context.ts";
import { noteHiddenCommand } from "./pipeline/hidden_command.ts";
import { folderNamed, printRows, readFolder } from "./pipeline/holdings.ts";
import { printTool } from "./pipeline/plugins/print_tool.ts";
import { resolveCommand, type Resolved } from "./pipeline/resolve_command.ts";

type CommandOrTool = Resolved | { readonly kind: "tool"; readonly tool: ToolInfo };

/** Where a command stands among all the others. A file that lies in no host's place has no row. */
async function standingOf(
  { name, source }: Identity,
  resolved: Resolved,
  files: Catalog,
  context: Context,
): Promise<Standing> {
  const { hosts, workspace } = context;
  const catalog = resolved.kind === "file" && resolved.loaded
    ? withAddedSkills(files, await answer(readAddedSkills(resolved.loaded, hosts, workspace), context))
    : files;
  const codeCommands = resolved.kind === "code" ? resolved.loaded.commands : [];
  const rows = await answer(rowsOf(catalog, codeCommands, [], workspace), context);
  const menus = new Menus(rivalsInMenus(name, catalog), HOSTS, workspace);
  const namesakes = rows.filter((row) => nameKey(row.name) === nameKey(name));
  const own = namesakes.find((row) => row.source === source);
  return {
    plugin: resolved.kind === "file" ? pluginNameOf(resolved.entry.origin) : own?.plugin ?? null,
    seenBy: resolved.kind === "file" ? await answer(menus.seenBy(resolved.entry), context) : own?.seenBy ?? [],
    shadows: namesakes.filter((row) => row.shadowedBy === source).map((row) => row.source ?? "the built-in"),
  };
}

async function explainResolved(
  resolved: Resolved,
  files: Catalog,
  context: Context,
): Promise<{ explanation: Explanation; template?: Template }> {
  if (resolved.kind !== "file") {
    const identity = resolved.kind === "code" ? identityOfCode(resolved.command) : identityOfBuiltIn(resolved.name);
    const hint = resolved.kind === "code" ? resolved.command.hint : null;
    return {
      explanation: explainWithoutTemplate(identity, hint, await standingOf(identity, resolved, files, context)),
    };
  }
  const { entry, input } = resolved;
  const command = await answer(entry.definition.open(), context);
  const standing = await standingOf(identityOf(entry), resolved, files, context);
  const request = { input, piped: null, agent: context.agent, model: context.model };
  const explanation = await answer(explain(entry, command, request, standing, context.workspace), context);
  return { explanation, template: command.template };
}

/** The template to print. A terminal gets no more of it than leaves the warnings and the facts in view. */
async function templateBelow(facts: string, template: Template, { warnings }: Context): Promise<string> {
  const paint = paintFor(Deno.stdout);
  const text = highlight(template, paint);
  if (!Deno.stdout.isTerminal()) return text;
  // This loads the library that measures text.
  const { cutToScreen } = await import("../core/cli/print/cut_to_screen.ts");
  const above = [...Array.from(warnings, (message) => `slash: warning: ${message}`), facts, ""].join("\n");
  return cutToScreen(text, above, screenSize(), paint);
}

/** Says what a plugin or a folder holds, and what that costs. */
async function showHoldings(
  name: string,
  holdings: Holdings | PluginHoldings,
  options: Call["options"],
  context: Context,
): Promise<void> {
  const { describeHoldings, holdingsAsJson } = await import("../core/cli/print/holdings.ts");
  requireNoWarnings(context);
  if (options.json) return printJson({ name, ...holdingsAsJson(holdings), warnings: [...context.warnings] });
  const paint = paintFor(Deno.stdout);
  const summary = describeHoldings(holdings, "standing" in holdings ? holdings.standing : [], paint);
  print(`${paint("bold", oneLine(name))}\n\n${summary}\n`);
  // What only the model may call is a part of the plugin too, and of its cost.
  await printRows(holdings.rows, false);
}

/** Finds what a line names. A tool is looked for only if no command has the name. */
async function resolveCommandOrTool(
  line: CommandLine,
  context: Context,
): Promise<CommandOrTool> {
  let hasSearchedCode = false;
  function noteSearch(): Promise<void> {
    hasSearchedCode = true;
    return Promise.resolve();
  }
  try {
    return await resolveCommand(line, context, noteSearch);
  } catch (error) {
    if (!hasSearchedCode) throw error;
    const { findTool } = await import("./pipeline/plugins/tools.ts");
    const tool = await findTool(line.name, context);
    if (!tool) throw error;
    return { kind: "tool", tool };
  }
}

/** A plugin is looked for only if no command or tool has the name. */
async function resolveOrFindPlugin(
  line: CommandLine,
  context: Context,
): Promise<CommandOrTool | { readonly kind: "plugin"; readonly holdings: PluginHoldings }> {
  try {
    return await resolveCommandOrTool(line, context);
  } catch (error) {
    if (line.path || asFailure(error).status === EXIT.failed) throw error;
    const { holdingsOfPlugin } = await import("../core/doctor/holdings.ts");
    const holdings = await answer(holdingsOfPlugin(line.name, context.hosts, context.workspace), context);
    if (!holdings) throw error;
    return { kind: "plugin", holdings };
  }
}

export async function show(call: Call, given: Context): Promise<void> {
  const { options, operands } = call;
  const context = withMemory(given);
  const [first = ""] = operands;
  const folder = folderNamed(first, context);
  if (folder) {
    await answer(noteHiddenCommand(call, context), context);
    return showHoldings(first, await readFolder(folder, context), options, context);
  }
  const files = await answer(readCatalog(context.hosts, context.workspace), context);
  await answer(noteHiddenCommand(call, context, files), context);
  const line = splitOperands(operands, true);
  if (!line.name) throw usageError("name a command to show; `slash list` shows them all");
  const resolved = await resolveOrFindPlugin(line, context);
  if (resolved.kind === "plugin") return showHoldings(line.name, resolved.holdings, options, context);
  if (resolved.kind === "tool") return printTool(resolved.tool, Boolean(options.json), context);
  const { explanation, template } = await explainResolved(resolved, files, context);

  for (const message of explanation.warnings) warn(context, message);
  requireNoWarnings(context);
  if (options.json) return printJson({ ...explanation, warnings: [...context.warnings] });
  const facts = describeExplanation(explanation, paintFor(Deno.stdout));
  print(paragraphs(facts, template ? await templateBelow(facts, template, context) : ""));
}
