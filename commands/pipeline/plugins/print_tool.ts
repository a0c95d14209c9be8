import { forStdout, print, printJson } from "../../../adapters/terminal/output.ts";
import { toolPage } from "../../../core/cli/print/tool_page.ts";
import type { ToolInfo } from "../../../core/model/code/plugin_protocol.ts";
import { type Context, requireNoWarnings } from "../context.ts";

/** Prints what `slash show` and `slash tool call NAME --help` say of a tool. */
export function printTool(tool: ToolInfo, asJson: boolean, context: Context): void {
  requireNoWarnings(context);
  if (asJson) printJson(tool);
  else print(forStdout(toolPage(tool)));
}
