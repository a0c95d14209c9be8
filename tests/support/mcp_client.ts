import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PROGRAM } from "./project.ts";

/** Connects a client to `slash mcp`, and gives `use` the client and a function that gets a prompt's text. */
export async function withClient(here, use, clientName = "test", version = "1") {
  const client = new Client({ name: clientName, version });
  const [command, ...args] = PROGRAM;
  await client.connect(
    new StdioClientTransport({ command, args: [...args, "mcp"], cwd: here.root, env: here.env, stderr: "ignore" }),
  );
  async function get(name, values) {
    const { messages } = await client.getPrompt({ name, arguments: values });
    return messages[0].content.text;
  }
  try {
    await use(client, get);
  } finally {
    await client.close();
  }
}

/** Calls a tool, and returns the text of its result. */
export async function toolText(client, name, input = {}) {
  const { content } = await client.callTool({ name, arguments: input });
  return content[0].text;
}
