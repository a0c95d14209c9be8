import { Failure, usageError } from "../../core/base/failure.ts";
import { requireWithinLimit } from "../../core/expand/render.ts";
import type { ToolPolicy, ToolResult } from "../../core/model/code/tool_call.ts";
import { mendInput } from "../../core/plugins/mend_input.ts";
import type { Owner, Tool, ToolCallControls } from "./registry.ts";
import { describeIssues } from "./schema/schema.ts";

/** Throws if a guard of the tool is missing, or if the caller is a model from which the tool is withheld. */
export async function requireAllowed(owner: Owner, tool: Tool, policy: ToolPolicy): Promise<void> {
  const lost = policy.lostGuards.find(({ host }) => host === owner.file.host);
  if (lost) {
    const reason = `${lost.source} may guard it, and did not load; mend that file or remove it`;
    throw new Failure(`the tool ${tool.name} was not run: ${reason}`);
  }
  const refusal = policy.caller === "client" ? await tool.refusal(policy.ruleLists) : null;
  if (refusal) throw new Failure(`the tool ${tool.name} was not run: ${refusal}`);
}

/** The input as the tool's schema leaves it. Input that does not fit is a usage error. */
export async function checkInput(tool: Tool, input: unknown): Promise<unknown> {
  const validation = await tool.input.validate(input);
  if (validation.issues) throw usageError(`wrong input for ${tool.name}: ${describeIssues(validation.issues)}`);
  return validation.value;
}

/** Validates the input and runs the tool. What the tool throws is thrown as it is. */
export async function runTool(tool: Tool, given: unknown, turn: ToolCallControls): Promise<ToolResult> {
  const input = turn.caller === "client" ? mendInput(given, await tool.input.describe()) : given;
  const result = await tool.run(tool.checksInput ? input : await checkInput(tool, input), turn);
  requireWithinLimit([result.text, ...(result.files ?? []).map(({ url }) => url)]);
  return result;
}
