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
import { describeFailed, requireTrustForCode, searchCode } from "./search_code.ts";
import { loadCode } from "./session.ts";

export interface OpenTool extends ToolInfo {
  readonly call: (input: unknown, caller: ToolCaller) => Promise<ToolResult>;
}

export async function openTool(name: string, context: Context): Promise<OpenTool> {
  const search = await searchCode(({ tools }) => tools.find((tool) => tool.name === name), context);
  if (!search.found) {
    const unknown = `unknown tool "${name}"`;
    const suggestion = didYouMean(name, search.loaded?.tools.map((tool) => tool.name) ?? []);
    if (!search.withheld.length) {
      throw usageError(
        `${unknown}${suggestion || "; `slash tool list` shows them all"}${describeFailed(search.failed)}`,
      );
    }
    if (suggestion) throw likelyTypo(unknown + suggestion);
    await requireTrustForCode(search.withheld, context);
    return await openTool(name, context);
  }
  const { child, collisions } = search.loaded;
  if (Object.hasOwn(collisions, name)) warn(context, collisions[name]!);
  const call = (input: unknown, caller: ToolCaller) =>
    callCode(
      { child, what: `the tool ${name}`, seconds: LIMITS.runSeconds },
      context,
      (turn) => child.call("callTool", { name, input, caller }, turn),
    );
  return { ...search.found, call };
}

/** Runs a Code Mode script. */
export async function executeScript(script: string, caller: ToolCaller, context: Context): Promise<ToolResult> {
  const { files, withheld } = await answer(codeFilesOf(context.hosts, context.workspace), context);
  const { child, tools } = await loadCode(files, context);
  // As for a call, trust is needed only for a name that is found nowhere else.
  const isKnown = (start: string) => tools.some(({ name }) => `${name}_`.startsWith(`${start}_`));
  const named = Array.from(script.matchAll(/\btools\s*(?:\.\s*([\w$]+)|\[\s*["']([^"']+))/g), ([, a, b]) => a ?? b!);
  if (withheld.length && !named.every(isKnown)) {
    await requireTrustForCode(withheld, context);
    return await executeScript(script, caller, context);
  }
  if (withheld.length) noteWithheld(context);
  return await callCode(
    { child, what: "the script", seconds: LIMITS.runSeconds },
    context,
    (turn) => child.call("execute", { script, caller }, turn),
  );
}
