import { asFailure, Failure } from "../../../core/base/failure.ts";
import type { ToolResult } from "../../../core/model/code/tool_call.ts";
import { parsedOrText } from "../../../core/plugins/tool_input.ts";
import type { Registry } from "../registry.ts";
import { propertiesOf } from "../user_values.ts";
import { runV2Hooks, textOfResult } from "./hooks.ts";
import { newCallIds } from "./names.ts";

const SCRIPT_TOOL = "execute";

/** Runs a Code Mode script between version 2's hooks. To those, a script is a call of the tool `execute`. */
export async function runScriptWithHooks(
  script: string,
  registry: Registry,
  run: (script: string) => Promise<ToolResult>,
): Promise<ToolResult> {
  const { hooks } = registry.host("opencode");
  const [first] = [...hooks.all("execute.before"), ...hooks.all("execute.after")];
  if (!first) return await run(script);

  let original!: ToolResult | Failure;
  const call = { ...newCallIds(first.owner), tool: SCRIPT_TOOL, input: { code: script } };
  const { result } = await runV2Hooks(first.owner, call, async ({ tool, input }) => {
    if (tool !== SCRIPT_TOOL) throw new Error(`slash cannot run the tool ${tool} in place of a script`);
    original = await run(String(propertiesOf(input).code)).catch(asFailure);
    // As in OpenCode, the hooks get a script's failure as the text of a completed call.
    return { content: original instanceof Failure ? original.message : original.text };
  });
  const text = textOfResult(result);
  if (original instanceof Failure) throw new Failure(text, undefined, original.status);
  return text === original.text ? original : { ...original, text, value: parsedOrText(text) };
}
