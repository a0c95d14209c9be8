// The hooks of version 1 of the API that edit a command's prompt. They see it as the parts of a message.
import { Failure } from "../../../../core/base/failure.ts";
import { paragraphs } from "../../../../core/base/text.ts";
import type { RewriteRequest, Rewritten } from "../../../../core/model/code/plugin_protocol.ts";
import type { CallControls } from "../../../plugins/peer.ts";
import { messageOfThrown } from "../../describe_error.ts";
import type { Owner } from "../../registry.ts";
import { NeedsHost } from "../../unavailable.ts";
import { isTextPart, propertiesOf, textOfContent, type UserObject } from "../../user_values.ts";
import { runHooks } from "../hooks.ts";
import { agentOf, SESSION_ID, splitModel } from "../names.ts";
import { announceMessage, nextUserMessage } from "./messages.ts";
import { type CommandTurn, commandTurns, runMessageHooks, type SessionMessage } from "./turn.ts";

/** The hook that edits the messages on their way to a model. */
export const MESSAGES_HOOK = "experimental.chat.messages.transform";

/** The errors that come from a mistake in the code, from the system or from slash. */
const FAULTS = [TypeError, ReferenceError, RangeError, SyntaxError, ...Object.values(Deno.errors), NeedsHost, Failure];
/** What plugins throw only to stop a turn, such as `__STATS_HANDLED__`. */
const STOP_MARKER = /(?<![a-z])(handled|stop)(?![a-z])|^$/i;

/** The part that holds a command's prompt. A subtask has a kind of its own, with the text in `prompt`. */
function partOfCommand(owner: Owner, template: UserObject, { name, prompt, routing }: RewriteRequest): UserObject {
  if (!routing.subtask) return { type: "text", text: prompt };
  return {
    type: "subtask",
    command: name,
    description: template.description ?? "",
    agent: routing.agent ?? agentOf(owner),
    model: splitModel(routing.model ?? ""),
    prompt,
  };
}

/** The agent that carries out a subtask gets its prompt as ordinary text. */
function subtaskAsText(part: unknown): unknown {
  const { type, prompt } = propertiesOf(part);
  return type === "subtask" ? { type: "text", text: prompt } : part;
}

/** The texts of a message that a model would get. A part that is `ignored` is only for the user to see. */
function textsForModel(message: unknown, { warn }: CommandTurn): string[] {
  const parts: unknown[] = [propertiesOf(message).parts ?? []].flat();
  for (const part of parts.filter((part) => !isTextPart(part))) {
    warn(`a plugin added a part of the type "${propertiesOf(part).type}", which is left out of the prompt`);
  }
  return parts.filter(isTextPart).filter((part) => !part.ignored).map((part) => String(part.text ?? ""));
}

function routingOf({ info }: SessionMessage): { agent: string; model: string } {
  const { providerID, modelID } = propertiesOf(info.model);
  return { agent: String(info.agent), model: `${providerID}/${modelID}` };
}

/** Runs the three hooks in OpenCode's order. As there, only edits in place count, and not a new list of parts. */
async function runPromptHooks(
  owner: Owner,
  template: UserObject,
  request: RewriteRequest,
  turn: CommandTurn,
): Promise<Rewritten> {
  const { name, line, routing } = request;
  const parts = [partOfCommand(owner, template, request)];
  await runHooks(owner, "command.execute.before", { command: name, sessionID: SESSION_ID, arguments: line }, { parts });

  const message = await nextUserMessage(owner, {
    parts: parts.map(subtaskAsText),
    agent: routing.agent,
    model: routing.model === null ? null : splitModel(routing.model),
  });
  const before = routingOf(message);
  await announceMessage(owner, message);
  const after = routingOf(message);
  if (message.info.system) turn.warn("a plugin gave the message a system prompt, which is left out");

  const messages = [...structuredClone(turn.notes), message];
  await runMessageHooks(owner, MESSAGES_HOOK, {}, { messages });
  return {
    type: "prompt",
    prompt: paragraphs(...messages.flatMap((each) => textsForModel(each, turn))).trim(),
    agent: after.agent === before.agent ? routing.agent : after.agent,
    model: after.model === before.model ? routing.model : after.model,
  };
}

/** Whether a plugin may have thrown this on purpose. An error of the system or of a program has a code. */
function mayBeDeliberate(thrown: unknown): boolean {
  const { errno, syscall, exitCode } = propertiesOf(thrown);
  return !FAULTS.some((kind) => thrown instanceof kind) && (errno ?? syscall ?? exitCode) === undefined;
}

/**
 * Runs the hooks on the expanded prompt of a command that `owner` added. Version 1 has no way to answer a command
 * without a model, so plugins add a note and then throw. The notes are then the command's output.
 */
export async function rewritePrompt(
  owner: Owner,
  template: UserObject,
  request: RewriteRequest,
  { progress }: CallControls,
): Promise<Rewritten> {
  const turn: CommandTurn = {
    notes: [],
    warn: (text) => progress({ kind: "warning", text }),
    goesToHost: request.goesToHost,
    isOver: false,
  };
  const showNotes = (isShown: (part: UserObject) => unknown) => {
    const texts = turn.notes.map(({ parts }) => textOfContent(parts.filter(isShown))!);
    for (const text of texts.filter(Boolean)) progress({ kind: "note", text });
  };
  try {
    const rewritten = await commandTurns.run(turn, () => runPromptHooks(owner, template, request, turn));
    showNotes((part) => part.ignored);
    return rewritten;
  } catch (thrown) {
    if (!turn.notes.length || !mayBeDeliberate(thrown)) {
      showNotes(() => true);
      throw thrown;
    }
    const reason = messageOfThrown(thrown);
    if (!STOP_MARKER.test(reason)) turn.warn(`a plugin stopped /${request.name}: ${reason}`);
    return {
      type: "output",
      output: paragraphs(...turn.notes.map(({ parts }) => textOfContent(parts)!)),
      success: true,
    };
  } finally {
    turn.isOver = true;
  }
}
