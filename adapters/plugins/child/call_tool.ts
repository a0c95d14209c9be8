import { usageError } from "../../../core/base/failure.ts";
import { requireWithinLimit } from "../../../core/expand/render.ts";
import type { ToolResult } from "../../../core/model/plugin_protocol.ts";
import { blamed } from "./blame.ts";
import type { Registered } from "./ledger.ts";
import type { Tool, ToolTurn } from "./registry.ts";
import { describeFaults } from "./schema.ts";

/** Checks the input, runs the tool and checks its output. What the tool throws is thrown as it is. */
export async function runTool(tool: Tool, input: unknown, turn: ToolTurn): Promise<ToolResult> {
  const checked = await tool.input.check(input);
  if (checked.faults) throw usageError(`wrong input for ${tool.name}: ${describeFaults(checked.faults)}`);
  const result = await tool.run(checked.value, turn);
  requireWithinLimit([result.text]);
  const { faults } = await tool.output?.check(result.value) ?? {};
  if (faults) {
    turn.progress({
      kind: "warning",
      text: `the output of ${tool.name} does not fit its schema: ${describeFaults(faults)}`,
    });
  }
  return result;
}

export function callTool(
  { owner, value: tool }: Registered<Tool>,
  input: unknown,
  turn: ToolTurn,
): Promise<ToolResult> {
  return blamed(owner, `the tool ${tool.name} failed: `, () => runTool(tool, input, turn));
}
