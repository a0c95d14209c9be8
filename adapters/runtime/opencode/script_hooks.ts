import type { ToolResult } from "../../../core/model/plugin_protocol.ts";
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

  let original!: ToolResult;
  const call = { ...newCallIds(first.owner), tool: SCRIPT_TOOL, input: { code: script } };
  const { result } = await runV2Hooks(first.owner, call, async ({ tool, input }) => {
    if (tool !== SCRIPT_TOOL) throw new Error(`slash cannot run the tool ${tool} in place of a script`);
    original = await run(String(propertiesOf(input).code));
    return { content: original.text };
  });
  const text = textOfResult(result);
  return text === original.text ? original : { ...original, text, value: parsedOrText(text) };
}
