import { messageOf } from "../../../core/base/failure.ts";
import { isRecord } from "../../../core/base/is_record.ts";
import type { CallControls } from "../../plugins/peer.ts";
import type { Registry } from "../registry.ts";
import type { UserObject } from "../user_values.ts";
import { emit } from "./events.ts";

/** How a call of a tool ended, in Letta's form. */
export interface ToolOutcome {
  readonly status: "success" | "error";
  readonly output: string;
  /** What the tool threw, which knows its file and line. */
  readonly thrown?: unknown;
}

/** The fields that both events of one call have. */
interface ToolCall {
  readonly toolName: string;
  readonly toolCallId: unknown;
  readonly args: unknown;
}

function isOutcome(value: unknown): value is ToolOutcome {
  if (!isRecord(value) || typeof value.output !== "string") return false;
  return value.status === "success" || value.status === "error";
}

function firstResult(answers: readonly { readonly answer: UserObject }[]): ToolOutcome | undefined {
  return answers.map(({ answer }) => answer.result).find(isOutcome);
}

/** Fires `tool_start`. Returns the arguments to use, and the outcome if a handler gave one in place of the tool. */
export async function startTool(
  registry: Registry,
  call: ToolCall,
  turn: CallControls,
): Promise<{ args: unknown; outcome?: ToolOutcome }> {
  const editable = { key: "args", isValid: isRecord };
  const { event, answers } = await emit(registry, { name: "tool_start", fields: { ...call }, editable }, turn);
  return { args: event.args, outcome: firstResult(answers) };
}

export async function outcomeOfRun(run: () => Promise<string>): Promise<ToolOutcome> {
  try {
    return { status: "success", output: await run() };
  } catch (thrown) {
    return { status: "error", output: messageOf(thrown), thrown };
  }
}

/** Fires `tool_end`, whose handlers may replace the outcome. Returns the text of a success, and throws an error. */
export async function endTool(
  registry: Registry,
  call: ToolCall,
  outcome: ToolOutcome,
  turn: CallControls,
): Promise<string> {
  const fields = { ...call, status: outcome.status, output: outcome.output };
  const { answers } = await emit(registry, { name: "tool_end", fields }, turn);
  const final = firstResult(answers) ?? outcome;
  if (final.status === "error") throw final.thrown ?? new Error(final.output);
  return final.output;
}
