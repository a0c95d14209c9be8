// The hooks of version 1 of the API that edit a command's prompt. They see it as the parts of a message.
import { paragraphs } from "../../../core/base/text.ts";
import type { Owner, RewriteRequest } from "../registry.ts";
import { isTextPart, propertiesOf, type UserObject } from "../user_values.ts";
import { runHooks } from "./hooks.ts";
import { agentOf, SESSION_ID, splitModel } from "./names.ts";
import { nextUserMessage } from "./v1_messages.ts";

/** The hook that edits the messages on their way to a model. */
export const MESSAGES_HOOK = "experimental.chat.messages.transform";

/** The part that holds a command's prompt. A subtask has a kind of its own, with the text in `prompt`. */
function partOfCommand(owner: Owner, template: UserObject, { name, prompt }: RewriteRequest): UserObject {
  if (template.subtask !== true) return { type: "text", text: prompt };
  const { agent, model } = owner.registry.environment;
  return {
    type: "subtask",
    command: name,
    description: template.description ?? "",
    agent: agent ?? template.agent ?? agentOf(owner),
    model: splitModel(String(model ?? template.model ?? "")),
    prompt,
  };
}

/** The agent that carries out a subtask gets its prompt as ordinary text. */
function subtaskAsText(part: unknown): unknown {
  const { type, prompt } = propertiesOf(part);
  return type === "subtask" ? { type: "text", text: prompt } : part;
}

/** The texts of a message that a model would get. A part that is `ignored` is only for the user to see. */
function textsForModel(message: unknown): string[] {
  const { parts } = propertiesOf(message);
  if (!Array.isArray(parts)) return [];
  const sentParts = parts.filter(isTextPart).filter((part) => !part.ignored);
  return sentParts.map((part) => String(part.text ?? ""));
}

/**
 * Lets a plugin edit its own command's prompt on the way to the model, which is where some replace a marker. OpenCode
 * runs the other plugins' hooks too, but those manage a conversation and are no part of what the command's author wrote.
 */
async function transformParts(owner: Owner, parts: readonly unknown[]): Promise<string> {
  const ownHooks = owner.host.hooks.all(MESSAGES_HOOK).filter((hook) => hook.owner === owner);
  const editable = { messages: [await nextUserMessage(owner, parts)] };
  for (const { value: hook } of ownHooks) await hook({}, editable);
  const texts = editable.messages.flatMap(textsForModel);
  return paragraphs(...texts).trim();
}

/** Runs the hooks on the expanded prompt of a command that `owner` added, and returns the text that they leave. */
export async function rewritePrompt(owner: Owner, template: UserObject, request: RewriteRequest): Promise<string> {
  const call = { command: request.name, sessionID: SESSION_ID, arguments: request.line };
  const editable = { parts: [partOfCommand(owner, template, request)] };
  await runHooks(owner, "command.execute.before", call, editable);
  return await transformParts(owner, editable.parts.map(subtaskAsText));
}
