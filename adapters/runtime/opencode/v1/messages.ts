// The session's messages, in the shape of version 1 of the API.
import { MAIN_CONVERSATION, type Message } from "../../../../core/model/code/plugin_protocol.ts";
import type { Owner } from "../../registry.ts";
import { copyAsJson, propertiesOf, type UserObject } from "../../user_values.ts";
import { agentOf, modelOf, SESSION_ID } from "../names.ts";
import { runMessageHooks, type SessionMessage } from "./turn.ts";

interface Note {
  /** How many messages the conversation had when the note was added. */
  readonly position: number;
  readonly message: SessionMessage;
}

/** What plugins have added to the session without asking for a reply. */
const notes: Note[] = [];

/** slash does not record when a message was sent, so each has the time at which this process started. */
const START_TIME = Math.floor(performance.timeOrigin);
const ID_DIGITS = 8;

/** Plugins compare ids as text to tell which came first, so every number in an id has the same width. */
function padded(index: number): string {
  return String(index).padStart(ID_DIGITS, "0");
}

function withParts(info: UserObject, parts: unknown, index: number): SessionMessage {
  const given: unknown[] = Array.isArray(parts) ? parts : [];
  const identified = given.map((part, partIndex) => ({
    id: `prt_${padded(index)}${padded(partIndex)}`,
    ...propertiesOf(part),
    messageID: info.id,
    sessionID: SESSION_ID,
  }));
  return { info, parts: identified };
}

function userMessage(owner: Owner, body: UserObject, index: number): SessionMessage {
  const info = {
    id: body.messageID ?? `msg_${padded(index)}`,
    sessionID: SESSION_ID,
    role: "user",
    time: { created: START_TIME },
    agent: body.agent ?? agentOf(owner),
    model: body.model ?? modelOf(owner),
    system: body.system,
  };
  return withParts(info, body.parts, index);
}

/** slash does not know what an answer cost, so its cost and its counts of tokens are zero. */
function assistantMessage(owner: Owner, parts: unknown, index: number, parentID: unknown): SessionMessage {
  const { cwd, project } = owner.registry.environment;
  const agent = agentOf(owner);
  const info = {
    id: `msg_${padded(index)}`,
    sessionID: SESSION_ID,
    role: "assistant",
    time: { created: START_TIME, completed: START_TIME },
    parentID,
    agent,
    mode: agent,
    ...modelOf(owner),
    path: { cwd, root: project },
    cost: 0,
    tokens: { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } },
    finish: "stop",
  };
  return withParts(info, parts, index);
}

function readHistory(owner: Owner): Promise<readonly Message[]> {
  return owner.registry.parent("history", MAIN_CONVERSATION);
}

/** The messages of the chat, if there is one, with each note at the place where it was added. */
export async function readMessages(owner: Owner): Promise<SessionMessage[]> {
  const entries: (Message | Note)[] = [...await readHistory(owner)];
  for (const note of [...notes].reverse()) entries.splice(note.position, 0, note);

  const messages: SessionMessage[] = [];
  for (const [index, entry] of entries.entries()) {
    if ("message" in entry) {
      messages.push(copyAsJson(entry.message));
      continue;
    }
    const parts = [{ type: "text", text: entry.text }];
    if (entry.role === "assistant") messages.push(assistantMessage(owner, parts, index, messages.at(-1)?.info.id));
    else messages.push(userMessage(owner, { parts }, index));
  }
  return messages;
}

/** The message that would come next in the session, with the `parts`, `agent` and `model` that `body` gives. */
export async function nextUserMessage(owner: Owner, body: UserObject): Promise<SessionMessage> {
  const history = await readHistory(owner);
  return userMessage(owner, body, history.length + notes.length);
}

/** Lets the `chat.message` hooks edit a new message of the user's. */
export async function announceMessage(sender: Owner, { info, parts }: SessionMessage): Promise<void> {
  const call = { sessionID: SESSION_ID, agent: info.agent, model: structuredClone(info.model) };
  await runMessageHooks(sender, "chat.message", call, { message: info, parts });
}

/** Adds a message that wants no reply to the session, and returns it. */
export async function addNote(owner: Owner, body: UserObject): Promise<SessionMessage> {
  const history = await readHistory(owner);
  const message = userMessage(owner, body, history.length + notes.length);
  // The note takes its place before the hooks run, since they may add notes of their own.
  const note = { position: history.length, message };
  notes.push(note);
  try {
    await announceMessage(owner, message);
  } catch (error) {
    notes.splice(notes.indexOf(note), 1);
    throw error;
  }
  return copyAsJson(message);
}
