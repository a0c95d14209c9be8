import type { Implementation, PromptArgument } from "@modelcontextprotocol/server";
import { usageError } from "../base/failure.ts";
import { isListed, type Row } from "../catalog/rows.ts";
import type { Host, McpClient } from "../model/host.ts";
import type { Input } from "../template/arguments.ts";

/** What an MCP client says about itself. */
export type McpClientInfo = Partial<Implementation>;

/** The name of the one argument that takes the rest of a typed line. */
export const LINE_ARGUMENT = "arguments";

const MOST_WORDS = 199;

/**
 * The arguments "1" to "200", for a client that gives each declared argument one word and drops the words left over.
 * The last is never used as a word: if it is filled, words may have been dropped. Every prompt repeats them, so they
 * have nothing but a name.
 */
const WORD_ARGUMENTS: readonly PromptArgument[] = Array.from(
  { length: MOST_WORDS + 1 },
  (_, index) => ({ name: String(index + 1) }),
);

/** Recognises a client as one of the hosts, by the name that the client gives. */
export function hostOfClient({ name = "" }: McpClientInfo, hosts: readonly Host[]): Host | undefined {
  return hosts.find(({ mcpClient }) => mcpClient?.name.test(name));
}

/** The commands to offer as prompts. An agent is not handed back the commands of its own plugins, from any copy. */
export function rowsToOffer(rows: readonly Row[], client: Host | undefined): Row[] {
  const isClientsOwn = ({ plugin, host, status }: Row) => plugin !== null && host === client?.id && status !== "off";
  const ownNames = new Set(rows.filter(isClientsOwn).map(({ name }) => name));
  return rows.filter((row) => isListed(row) && !(row.plugin !== null && ownNames.has(row.name)));
}

/** The arguments that a prompt must declare for all that the user types to arrive from this client. */
export function promptArguments(client: McpClient | undefined, hint: string | null): readonly PromptArgument[] {
  if (client?.fills === "a word each") return WORD_ARGUMENTS;
  return [{
    name: LINE_ARGUMENT,
    description: hint ?? "What would follow the command's name",
    required: client?.fills === "required ones",
  }];
}

/** Whether every prompt takes an argument of this name, whatever its signature. */
export function isCommonArgument(name: string): boolean {
  return name === LINE_ARGUMENT || WORD_ARGUMENTS[Number(name) - 1]?.name === name;
}

/** Turns the common arguments that a client sent for a prompt into a command's input. */
export function inputOf(values: Readonly<Record<string, string>>): Input {
  if (values[MOST_WORDS + 1]) {
    throw usageError(`this client passes on no more than ${MOST_WORDS} words; put longer text in quotes`);
  }
  const words = WORD_ARGUMENTS.map(({ name }) => values[name] ?? "").filter((word) => word !== "");
  return { typed: values[LINE_ARGUMENT] ?? "", words };
}
