import {
  type GetPromptRequestParams,
  type GetPromptResult,
  type ListPromptsResult,
  type PromptArgument,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { answer } from "../../adapters/answer.ts";
import { note } from "../../adapters/terminal/output.ts";
import { type CommandShape, namedArguments, withNamedValues } from "../../core/agents/mcp_named_arguments.ts";
import {
  hostOfClient,
  inputOf,
  isCommonArgument,
  type McpClientInfo,
  promptArguments,
  rowsToOffer,
} from "../../core/agents/mcp_prompts.ts";
import { collect } from "../../core/base/collect.ts";
import { EXIT, Failure, messageOf } from "../../core/base/failure.ts";
import type { Asking } from "../../core/base/questions.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { nameKey } from "../../core/model/command.ts";
import type { Entry } from "../../core/model/entry.ts";
import { type Result, textOf } from "../../core/model/result.ts";
import type { Input } from "../../core/template/arguments.ts";
import { type Context, requireNoWarnings, withoutWarnings } from "../pipeline/context.ts";
import { readCommands } from "../pipeline/list_commands.ts";
import { openCommand } from "../pipeline/open_command.ts";
import { resolveCommand, type Resolved } from "../pipeline/resolve_command.ts";
import type { ChangeWatcher } from "./change_watcher.ts";

function* shapeOf({ definition }: Entry): Asking<CommandShape> {
  const { template } = yield* definition.open();
  return { hint: definition.hint, template };
}

/** A command's arguments by name, or null if it has no signature. A command in code has no entry. */
function* argumentsByName(hint: string | null, entry: Entry | undefined): Asking<PromptArgument[] | null> {
  if (!entry) return namedArguments({ hint, template: null });
  try {
    return namedArguments(yield* shapeOf(entry));
  } catch (error) {
    // A template that cannot be opened is still listed. Only a call reports its faults and warnings.
    if (error instanceof Failure) return null;
    throw error;
  }
}

/** Answers `prompts/list` with every command, its arguments declared in the way that suits the client. */
export async function listPrompts(
  client: McpClientInfo,
  watcher: ChangeWatcher,
  context: Context,
): Promise<ListPromptsResult> {
  const host = hostOfClient(client, HOSTS);
  const behaviour = host?.mcpClient;
  const refusal = behaviour?.refusesPrompts?.(client.version ?? "");
  if (refusal) {
    note(refusal);
    return { prompts: [] };
  }
  const inventory = await watcher.currentInventory(context);
  const { rows, catalog } = await readCommands(context, { code: inventory });
  // All are opened as one piece of work, which starts git once however many files they include.
  const listing = collect(rowsToOffer(rows, host), function* ({ name, description, hint }) {
    // A client that fills the arguments from a typed line cannot ask for them by name.
    const named = behaviour?.fills ? null : yield* argumentsByName(hint, catalog.winners.get(nameKey(name)));
    const declared = named ?? [...promptArguments(behaviour, hint)];
    return { name, description: description ?? undefined, arguments: declared };
  });
  return { prompts: await answer(listing, withoutWarnings(context)) };
}

/** The input of a call, with any arguments that the client sent by name. */
async function inputFor(resolved: Resolved, values: Record<string, string>, context: Context): Promise<Input> {
  if (Object.keys(values).every(isCommonArgument)) return resolved.input;
  let shape: CommandShape = { hint: null, template: null };
  if (resolved.kind === "file") shape = await answer(shapeOf(resolved.entry), context);
  if (resolved.kind === "code") shape = { hint: resolved.command.hint, template: null };
  return withNamedValues(resolved.input, values, shape);
}

async function runCommand(request: GetPromptRequestParams, watcher: ChangeWatcher, context: Context): Promise<Result> {
  const values = request.arguments ?? {};
  const commandLine = { name: request.name, input: inputOf(values) };
  const resolved = await resolveCommand(commandLine, context, () => watcher.refreshCommand(request.name));
  const call = await openCommand(resolved, context);
  const input = await inputFor(resolved, values, context);
  const result = await call({ input, piped: null, agent: context.agent, model: context.model });
  requireNoWarnings(context);
  if (result.type === "output" && !result.success) throw new Failure(textOf(result));
  return result;
}

/** Answers `prompts/get` by running the command. */
export async function getPrompt(
  request: GetPromptRequestParams,
  watcher: ChangeWatcher,
  context: Context,
): Promise<GetPromptResult> {
  try {
    const result = await runCommand(request, watcher, context);
    const text = textOf(result);
    return {
      description: result.description ?? undefined,
      messages: text ? [{ role: "user", content: { type: "text", text } }] : [],
    };
  } catch (error) {
    const isUsageError = error instanceof Failure && error.status === EXIT.usage;
    const code = isUsageError ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
    throw new ProtocolError(code, messageOf(error));
  }
}
