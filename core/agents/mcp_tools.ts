import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { ToolInfo } from "../model/code/plugin_protocol.ts";
import type { ToolFile, ToolResult } from "../model/code/tool_call.ts";

/** The name of the MCP tool that runs a Code Mode script. */
export const EXECUTE_TOOL = "execute";
/** The name under which a user's own tool called `execute` is offered. */
const RENAMED_EXECUTE_TOOL = "execute-own";

/** Whether a tool declares that it returns an object. MCP accepts no other kind of output schema. */
export function hasObjectOutput({ output }: ToolInfo): boolean {
  return output?.type === "object";
}

function describeForScript({ name, description, input, output }: ToolInfo): string {
  return [
    `tools[${JSON.stringify(name)}](input): ${description}`,
    `  input: ${JSON.stringify(input)}`,
    `  gives: ${output ? JSON.stringify(output) : "text"}`,
  ].join("\n");
}

/** The one tool that stands for all the Code Mode tools. A model learns of them from its description. */
function executeTool(tools: readonly ToolInfo[]): Tool {
  const inputSchema: Tool["inputSchema"] = {
    type: "object",
    properties: { code: { type: "string" } },
    required: ["code"],
  };
  // OpenCode 2 shows a model only the start of a description, so the names come first.
  const names = tools.map(({ name }) => name).join(", ");
  const summary = `Runs JavaScript that can await these tools and reach nothing else: ${names}. ` +
    "The code is the body of an async function, and what it returns is the result.";
  const description = [summary, ...tools.map(describeForScript)].join("\n\n");
  return { name: EXECUTE_TOOL, description, inputSchema };
}

function directTool(tool: ToolInfo): Tool {
  const offered: Tool = {
    name: tool.name === EXECUTE_TOOL ? RENAMED_EXECUTE_TOOL : tool.name,
    description: tool.description,
    inputSchema: { ...tool.input, type: "object" },
  };
  return hasObjectOutput(tool) ? { ...offered, outputSchema: { ...tool.output, type: "object" } } : offered;
}

/** The tools that an MCP client is offered. The Code Mode tools are all behind `execute`, and the others stand alone. */
export function offeredTools(tools: readonly ToolInfo[]): Tool[] {
  const direct = tools.filter(({ codemode }) => !codemode).map(directTool);
  const scripted = tools.filter(({ codemode }) => codemode);
  return scripted.length ? [...direct, executeTool(scripted)] : direct;
}

/** The name that a tool has in the user's code, given the name under which it was offered. */
export function originalToolName(offeredName: string): string {
  return offeredName === RENAMED_EXECUTE_TOOL ? EXECUTE_TOOL : offeredName;
}

type Content = CallToolResult["content"];

const BASE64_URL_START = /^data:[^,]*;base64,/;

/** A file that is in its URL goes to the client whole. Any other is a link, which slash does not follow. */
function contentOfFile({ url, mime: mimeType, name }: ToolFile): Content[number] {
  if (!BASE64_URL_START.test(url)) return { type: "resource_link", uri: url, name: name ?? mimeType, mimeType };
  const data = url.replace(BASE64_URL_START, "");
  if (mimeType.startsWith("image/")) return { type: "image", data, mimeType };
  if (mimeType.startsWith("audio/")) return { type: "audio", data, mimeType };
  return {
    type: "resource",
    resource: { uri: `attachment:${encodeURIComponent(name ?? "file")}`, blob: data, mimeType },
  };
}

/** A tool's text and then its files, as the content of an MCP result. */
export function contentOf({ text, files = [] }: ToolResult): Content {
  const hasOnlyFiles = !text && files.length > 0;
  const textContent: Content = hasOnlyFiles ? [] : [{ type: "text", text }];
  return [...textContent, ...files.map(contentOfFile)];
}
