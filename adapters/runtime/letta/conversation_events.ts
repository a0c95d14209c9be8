import { Failure } from "../../../core/base/failure.ts";
import { isRecord } from "../../../core/base/is_record.ts";
import { type ConversationEvent, MAIN_CONVERSATION } from "../../../core/model/code/plugin_protocol.ts";
import type { CallControls } from "../../plugins/peer.ts";
import type { Registry } from "../registry.ts";
import { propertiesOf } from "../user_values.ts";
import { textOfMessages } from "./conversation.ts";
import { emit } from "./events.ts";

function isMessageList(value: unknown): boolean {
  return Array.isArray(value) && value.every(isRecord);
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

/** Returns the text to send in place of `text`, and throws if a handler cancels the turn. */
async function startTurn(registry: Registry, text: string, turn: CallControls): Promise<string> {
  const fields = { input: [{ type: "message", role: "user", content: text }] };
  const editable = { key: "input", isValid: isMessageList };
  const { event, answers } = await emit(registry, { name: "turn_start", fields, editable }, turn);
  for (const { answer, source } of answers) {
    const { reason } = propertiesOf(answer.cancel);
    if (isText(reason)) throw new Failure(`${source} cancelled the turn: ${reason.trim()}`);
  }
  const rewritten = textOfMessages(event.input);
  if (!isText(rewritten)) throw new Failure("a handler of turn_start left no text to send");
  return rewritten;
}

/** Returns the message with which a handler wants to go on, if there is one. */
async function endTurn(registry: Registry, assistantMessage: string, turn: CallControls): Promise<string | null> {
  const fields = { stopReason: "end_turn", assistantMessage };
  const { event, answers } = await emit(registry, { name: "turn_end", fields }, turn);
  return [event.continue, ...answers.map(({ answer }) => answer.continue)].find(isText) ?? null;
}

async function open(registry: Registry, reason: string, turn: CallControls): Promise<void> {
  const openedAt = Date.now();
  registry.closeConversation = async (reason, turn) => {
    registry.closeConversation = null;
    const messages = await registry.parent("history", MAIN_CONVERSATION);
    const fields = { reason, durationMs: Date.now() - openedAt, messageCount: messages.length, toolCallCount: null };
    await emit(registry, { name: "conversation_close", fields }, turn);
  };
  await emit(registry, { name: "conversation_open", fields: { reason, agentName: null } }, turn);
}

/** Tells the mods what happened in the conversation, and returns the text that they want sent next, if any. */
export async function fireEvent(
  registry: Registry,
  event: ConversationEvent,
  turn: CallControls,
): Promise<string | null> {
  if (event.name === "turn_start") return await startTurn(registry, event.text, turn);
  if (event.name === "turn_end") return await endTurn(registry, event.text, turn);
  if (event.name === "conversation_open") await open(registry, event.reason, turn);
  else await registry.closeConversation?.(event.reason, turn);
  return null;
}
