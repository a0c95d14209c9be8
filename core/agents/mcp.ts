import { usageError } from "../base/failure.ts";
import type { Host, McpClient } from "../model/host.ts";
import type { ToolInfo } from "../model/plugin_protocol.ts";
import type { Input } from "../template/arguments.ts";

export interface PromptArgument {
  readonly name: string;
  readonly description?: string;
  readonly required: boolean;
}

/** What a client says of itself. */
export interface Client {
  readonly name?: string;
  readonly version?: string;
}

/** The host that a client is, by the name that it gives. */
export function hostOfClient({ name = "" }: Client, hosts: readonly Host[]): Host | undefined {
  return hosts.find(({ mcpClient }) => mcpClient?.name.test(name));
}

/** For a client that gives each declared argument one word, and drops the words that are left. */
const WORDS = Array.from({ length: 200 }, (_, index): PromptArgument => ({ name: String(index + 1), required: false }));

/** The arguments to declare so that free text arrives whole from this client. */
export function promptArguments(client: McpClient | undefined, hint: string | null): readonly PromptArgument[] {
  if (client?.fills === "a word each") return WORDS;
  return [{
    name: "arguments",
    description: hint ?? "What would follow the command's name",
    required: client?.fills === "required ones",
  }];
}

export function inputOf(given: Readonly<Record<string, string>>): Input {
  const unknown = Object.keys(given).find((name) => name !== "arguments" && !WORDS[Number(name) - 1]);
  if (unknown) throw usageError(`a prompt has no argument "${unknown}"; pass the text as "arguments"`);
  if (given[WORDS.length]) {
    throw usageError(`this client passes on no more than ${WORDS.length - 1} words; put longer text in quotes`);
  }
  return { typed: given.arguments ?? "", words: WORDS.flatMap(({ name }) => given[name] || []) };
}

export const EXECUTE = "execute";
/** What a user's own tool of that name is offered as. */
const OWN_EXECUTE = "execute-own";

interface OfferedTool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: { type: "object" };
  readonly outputSchema?: { type: "object" };
}

/** The one tool that stands for all of Code Mode's. Its description is how a model learns of them. */
function executeTool(tools: readonly ToolInfo[]): OfferedTool {
  const describe = ({ name, description, input, output }: ToolInfo) =>
    `tools[${JSON.stringify(name)}](input): ${description}\n  input: ${JSON.stringify(input)}\n  gives: ${
      output ? JSON.stringify(output) : "text"
    }`;
  const inputSchema = { type: "object", properties: { code: { type: "string" } }, required: ["code"] } as const;
  // OpenCode 2 shows a model only the start of a description, so the names come first.
  const names = tools.map(({ name }) => name).join(", ");
  const about = `Runs JavaScript that can await these tools and reach nothing else: ${names}. ` +
    "The code is the body of an async function, and what it returns is the result.";
  return { name: EXECUTE, description: [about, ...tools.map(describe)].join("\n\n"), inputSchema };
}

/** MCP takes no other kind of output schema. */
export function hasObjectOutput({ output }: ToolInfo): boolean {
  return output?.type === "object";
}

export function offeredTools(tools: readonly ToolInfo[]): OfferedTool[] {
  const direct = tools.filter(({ codemode }) => !codemode).map((tool): OfferedTool => ({
    name: tool.name === EXECUTE ? OWN_EXECUTE : tool.name,
    description: tool.description,
    inputSchema: { ...tool.input, type: "object" },
    ...hasObjectOutput(tool) && { outputSchema: { ...tool.output, type: "object" } },
  }));
  const scripted = tools.filter(({ codemode }) => codemode);
  return scripted.length ? [...direct, executeTool(scripted)] : direct;
}

export function ownNameOf(offered: string): string {
  return offered === OWN_EXECUTE ? EXECUTE : offered;
}
