import { usageError } from "../../../core/base/failure.ts";
import { requireWithinLimit } from "../../../core/expand/render.ts";
import type { ToolResult } from "../../../core/model/plugin_protocol.ts";
import type { Tool, ToolCallControls } from "./registry.ts";
import { describeIssues } from "./schema/schema.ts";

/** Validates the input, runs the tool and validates its output. What the tool throws is thrown as it is. */
export async function runTool(tool: Tool, input: unknown, turn: ToolCallControls): Promise<ToolResult> {
  const validInput = await tool.input.validate(input);
  if (validInput.issues) throw usageError(`wrong input for ${tool.name}: ${describeIssues(validInput.issues)}`);

  const result = await tool.run(validInput.value, turn);
  requireWithinLimit([result.text]);

  const validOutput = await tool.output?.validate(result.value);
  if (validOutput?.issues) {
    const text = `the output of ${tool.name} does not fit its schema: ${describeIssues(validOutput.issues)}`;
    // An MCP client was promised the schema and sees no warnings, so for it the call has failed.
    if (turn.caller === "client") throw new Error(text);
    turn.progress({ kind: "warning", text });
  }
  return result;
}
