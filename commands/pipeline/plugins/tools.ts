import { answer } from "../../../adapters/answer.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { usageError } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { didYouMean } from "../../../core/base/nearest.ts";
import type { ToolCaller, ToolInfo, ToolResult } from "../../../core/model/plugin_protocol.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import { likelyTypo } from "../../../core/workspace/trust.ts";
import type { Context } from "../context.ts";
import { callCode } from "./call_code.ts";
import { noteWithheld } from "./inventory.ts";
import { describeFailed, type NotFoundInCode, requireTrustForCode, searchCode } from "./search_code.ts";
import { loadCode } from "./session.ts";

/** A tool that is loaded and ready to call. */
interface CallableTool extends ToolInfo {
  readonly call: (input: unknown, caller: ToolCaller) => Promise<ToolResult>;
}

/** Matches `tools.name` with the name in the first group, and `tools["name"]` with the name in the second. */
const TOOL_REFERENCE = /\btools\s*(?:\.\s*([\w$]+)|\[\s*["']([^"']+))/g;

/** Throws an error about an unknown tool, unless it is worth asking for trust to search the withheld files. */
function failUnlessWithheld(name: string, { loaded, failed, withheld }: NotFoundInCode): void {
  const unknown = `unknown tool "${name}"`;
  const knownNames = loaded?.tools.map((tool) => tool.name) ?? [];
  const suggestion = didYouMean(name, knownNames);
  if (!withheld.length) {
    const advice = suggestion || "; `slash tool list` shows them all";
    throw usageError(unknown + advice + describeFailed(failed));
  }
  if (suggestion) throw likelyTypo(unknown + suggestion);
}

/** Finds and loads a tool. Trust is asked for only if the tool is not in any code that is trusted already. */
export async function openTool(name: string, context: Context): Promise<CallableTool> {
  const search = await searchCode(({ tools }) => tools.find((tool) => tool.name === name), context);
  if (!search.found) {
    failUnlessWithheld(name, search);
    await requireTrustForCode(search.withheld, context);
    return await openTool(name, context);
  }

  const { child, collisions } = search.loaded;
  if (Object.hasOwn(collisions, name)) warn(context, collisions[name]!);
  const code = { child, label: `the tool ${name}`, seconds: LIMITS.runSeconds };
  return {
    ...search.found,
    call: (input, caller) => callCode(code, context, (turn) => child.call("callTool", { name, input, caller }, turn)),
  };
}

/** Whether every `tools.x` in a script names one of these tools, or a namespace such as the `git` of `git_log`. */
function namesOnly(tools: readonly ToolInfo[], script: string): boolean {
  const references = Array.from(script.matchAll(TOOL_REFERENCE), (match) => match[1] ?? match[2]!);
  return references.every((reference) => {
    return tools.some(({ name }) => name === reference || name.startsWith(`${reference}_`));
  });
}

/** Runs a Code Mode script. Trust is asked for only if the script names a tool that no trusted code has. */
export async function executeScript(script: string, caller: ToolCaller, context: Context): Promise<ToolResult> {
  const { files, withheld } = await answer(codeFilesOf(context.hosts, context.workspace), context);
  const { child, tools } = await loadCode(files, context);
  if (withheld.length && !namesOnly(tools, script)) {
    await requireTrustForCode(withheld, context);
    return await executeScript(script, caller, context);
  }
  if (withheld.length) noteWithheld(context);
  const code = { child, label: "the script", seconds: LIMITS.runSeconds };
  return await callCode(code, context, (turn) => child.call("execute", { script, caller }, turn));
}
