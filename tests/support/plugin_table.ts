// A table of small OpenCode plugins, with what each call of them gives. The ordinary suite holds slash to a table, and
// tests/hosts/compare_plugins.ts holds the real OpenCode to the same one.
import assert from "node:assert/strict";
import { it } from "node:test";
import { withClient } from "./mcp_client.ts";
import { project } from "./project.ts";

/**
 * What a call gives: the text that the model gets, or null if it gets none. A prompt for another agent or model than
 * the default is an object, and so is a failure.
 */
type Expected = string | RegExp | null | { prompt: string; agent?: string; model?: string } | { error: RegExp };

/** One call, which is a `command`, a `tool` or a `script`. */
export interface Row {
  /** The members of the API that the row tries, as the manual spells them. */
  readonly members?: readonly string[];
  /** The files of all rows share one project, since OpenCode takes seconds to start. */
  readonly files?: object;
  /** A line that the user types, such as `/greet Ada`. */
  readonly command?: string;
  /** The name of a tool that the model calls with `input`. slash gets the call over MCP. */
  readonly tool?: string;
  readonly input?: object;
  /** A Code Mode script that the model sends. */
  readonly script?: string;
  readonly gives: Expected;
  /** What OpenCode gives instead, and why slash differs. */
  readonly host?: { readonly gives: Expected; readonly why: string };
  /** Options for the test of slash, such as `NOT_OFFLINE`. */
  readonly options?: { readonly skip: boolean };
}

export interface Table {
  readonly files?: object;
  readonly rows: Readonly<Record<string, Row>>;
}

export const DEFAULT_MODEL = "acme/base";

/** Every table has the agent `helper`, which shows in the system prompt, and a command that shows the host is ready. */
const COMMON_FILES = {
  ".opencode/agents/helper.md": "---\ndescription: Helps\nmode: primary\n---\nYou are the agent called helper.",
  "/ready": "Ready",
};

export function filesOf({ files, rows }: Table) {
  return Object.assign({}, COMMON_FILES, files, ...Object.values(rows).map((row) => row.files));
}

export function toolCallOf({ tool, input = {}, script }: Row) {
  return script === undefined ? { name: tool, input } : { name: "execute", input: { code: script } };
}

/** A prompt in the form of `Row.gives`. */
export function routed(prompt, agent, model) {
  const routing = { ...agent && agent !== "build" && { agent }, ...model && model !== DEFAULT_MODEL && { model } };
  return Object.keys(routing).length ? { prompt, ...routing } : prompt;
}

export function assertGives(actual, expected: Expected) {
  if (expected instanceof RegExp) assert.match(actual, expected, `${JSON.stringify(actual)} is not ${expected}`);
  else if (expected?.error && actual?.error) assert.match(actual.error, expected.error);
  else assert.deepEqual(actual, expected);
}

function runCommand(here, line) {
  const { status, stdout, stderr } = here.slash("--json", line);
  if (status !== 0) return { error: stderr };
  const { type, prompt, agent, model } = JSON.parse(stdout);
  return type === "prompt" ? routed(prompt, agent, model) : null;
}

async function callTool(client, { name, input }) {
  try {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const text = content.filter(({ type }) => type === "text").map((part) => part.text).join("\n");
    return isError ? { error: text } : text;
  } catch (error) {
    return { error: error.message };
  }
}

/** One test for each row, of what slash gives. All calls of tools go to one server, in the table's order. */
export function itFollows(table: Table) {
  let here;
  let toolResults;

  async function callAllTools() {
    const results = new Map();
    await withClient(here, async (client) => {
      for (const row of Object.values(table.rows)) {
        if (!row.command && !row.options?.skip) results.set(row, await callTool(client, toolCallOf(row)));
      }
    });
    return results;
  }

  for (const [sentence, row] of Object.entries(table.rows)) {
    it(sentence, row.options ?? {}, async () => {
      here ??= project(filesOf(table));
      const actual = row.command ? runCommand(here, row.command) : (await (toolResults ??= callAllTools())).get(row);
      assertGives(actual, row.gives);
    });
  }
}
