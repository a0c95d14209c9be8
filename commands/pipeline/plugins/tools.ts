import { answer } from "../../../adapters/answer.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { usageError } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { didYouMean } from "../../../core/base/nearest.ts";
import { nameKey } from "../../../core/model/command.ts";
import type { ToolInfo } from "../../../core/model/code/plugin_protocol.ts";
import type { ToolCaller, ToolPolicy, ToolResult, ToolRuleList } from "../../../core/model/code/tool_call.ts";
import { codeFilesOf } from "../../../core/plugins/code_files.ts";
import { likelyTypo } from "../../../core/workspace/trust.ts";
import { type Context, withoutWarnings } from "../context.ts";
import { callCode } from "./call_code.ts";
import type { LoadedCode } from "./code_session.ts";
import { loadCode } from "./load_code.ts";
import { noteWithheld } from "./inventory.ts";
import {
  describeFailed,
  type FoundInCode,
  type NotFoundInCode,
  requireTrustForCode,
  searchCode,
} from "./search_code.ts";

/** A tool that is loaded and ready to call. */
interface CallableTool extends ToolInfo {
  readonly call: (input: unknown, caller: ToolCaller) => Promise<ToolResult>;
}

/** Matches `tools.name` with the name in the first group, and `tools["name"]` with the name in the second. */
const TOOL_REFERENCE = /\btools\s*(?:\.\s*([\w$]+)|\[\s*["']([^"']+))/g;

/** What the settings of the hosts that have code here say about which tools a model may call. */
export async function readRuleLists(context: Context): Promise<ToolRuleList[]> {
  const { hosts, agent, workspace } = context;
  const lists: ToolRuleList[] = [];
  for (const { code } of hosts) {
    if (!code?.toolRules || !(await answer(code.files(workspace), withoutWarnings(context))).length) continue;
    lists.push(...await answer(code.toolRules(agent, workspace), context));
  }
  return lists;
}

async function policyFor(caller: ToolCaller, { lostGuards }: LoadedCode, context: Context): Promise<ToolPolicy> {
  return { caller, lostGuards, ruleLists: caller === "client" ? await readRuleLists(context) : [] };
}

/** The tools that a model may call. */
export async function listToolsForModel(context: Context): Promise<readonly ToolInfo[]> {
  const { files } = await answer(codeFilesOf(context.hosts, context.workspace), context);
  if (!files.length) return [];
  const ruleLists = await readRuleLists(context);
  const { child } = await loadCode(files, context);
  const code = { child, label: "listing the tools", seconds: LIMITS.loadSeconds };
  return await callCode(code, "describeForModel", ruleLists, context);
}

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

function searchForTool(name: string, context: Context): Promise<FoundInCode<ToolInfo> | NotFoundInCode> {
  return searchCode(({ tools }) => tools.find((tool) => nameKey(tool.name) === nameKey(name)), context);
}

/** Finds and loads a tool. Trust is asked for only if the tool is not in any code that is trusted already. */
export async function openTool(typedName: string, context: Context): Promise<CallableTool> {
  const search = await searchForTool(typedName, context);
  if (!search.found) {
    failUnlessWithheld(typedName, search);
    await requireTrustForCode(search.withheld, context);
    return await openTool(typedName, context);
  }

  const { name } = search.found;
  const { child, collisions } = search.loaded;
  if (Object.hasOwn(collisions, name)) warn(context, collisions[name]!);
  const code = { child, label: `the tool ${name}`, seconds: LIMITS.runSeconds };
  return {
    ...search.found,
    async call(input, caller) {
      const policy = await policyFor(caller, search.loaded, context);
      return await callCode(code, "callTool", { name, input, policy }, context);
    },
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
  const loaded = await loadCode(files, context);
  const { child, tools } = loaded;
  if (withheld.length && !namesOnly(tools, script)) {
    await requireTrustForCode(withheld, context);
    return await executeScript(script, caller, context);
  }
  if (withheld.length) noteWithheld(context);
  const code = { child, label: "the script", seconds: LIMITS.runSeconds };
  const policy = await policyFor(caller, loaded, context);
  return await callCode(code, "execute", { script, policy }, context);
}

/** Finds a tool in the code that is trusted already. */
export async function findTool(name: string, context: Context): Promise<ToolInfo | undefined> {
  const { found } = await searchForTool(name, context);
  return found;
}
