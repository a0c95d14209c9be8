// The `client` that a plugin for version 1 of the API is given.
import { paragraphs } from "../../../../core/base/text.ts";
import { MAIN_CONVERSATION, type Message } from "../../../../core/model/plugin_protocol.ts";
import type { Owner } from "../registry.ts";
import { rejectWithoutHost, stubApi } from "../unavailable.ts";
import { propertiesOf, textOfContent, type UserObject } from "../user_values.ts";
import { modelOf, newCallIds, SESSION_ID } from "./names.ts";

/** The hook that edits the messages on their way to a model. */
export const MESSAGES_HOOK = "experimental.chat.messages.transform";

interface Note extends Message {
  /** How many messages the conversation had when the note was added. */
  readonly position: number;
}

/** What plugins have added to the session without asking for a reply. */
const notes: Note[] = [];

/** Answers a call that slash does not implement. Logging and the terminal interface have no effect, and the rest rejects. */
function callUnimplemented(path: readonly string[]): Promise<unknown> {
  const [group, method] = path;
  if (group === "tui" || (group === "app" && method === "log")) return Promise.resolve({ data: true });
  return rejectWithoutHost(`client.${path.join(".")}`, "OpenCode");
}

function toSessionMessage(owner: Owner, { role, text }: Message, index: number): object {
  const id = `msg_${index}`;
  const { agent } = newCallIds(owner);
  const time = { created: Math.floor(performance.timeOrigin) };
  return {
    info: { id, sessionID: SESSION_ID, role, time, agent, model: modelOf(owner) },
    parts: [{ id: `prt_${index}`, messageID: id, sessionID: SESSION_ID, type: "text", text }],
  };
}

async function readMessages(owner: Owner): Promise<object[]> {
  const messages = [...await owner.registry.parent("history", MAIN_CONVERSATION)];
  for (const note of [...notes].reverse()) messages.splice(note.position, 0, note);
  return messages.map((message, index) => toSessionMessage(owner, message, index));
}

async function listMessages(owner: Owner, request?: UserObject): Promise<object> {
  const { limit } = propertiesOf(request?.query);
  const messages = await readMessages(owner);
  return { data: typeof limit === "number" ? messages.slice(-limit) : messages };
}

/** A note is shown to the user, as it is in OpenCode. Any other prompt needs a model. */
async function addNote(owner: Owner, method: string, request?: UserObject): Promise<object> {
  const { noReply, parts } = propertiesOf(request?.body);
  if (!noReply) return rejectWithoutHost(`client.session.${method}`, "OpenCode");
  const history = await owner.registry.parent("history", MAIN_CONVERSATION);
  const note: Note = { role: "user", text: textOfContent(parts) ?? "", position: history.length };
  const index = history.length + notes.length;
  notes.push(note);
  await owner.registry.parent("note", note.text);
  return { data: toSessionMessage(owner, note, index) };
}

/** Lets a plugin edit its own command's prompt on the way to the model, which is where some replace a marker. */
export async function transformPrompt(owner: Owner, text: string): Promise<string> {
  const ownHooks = owner.host.hooks.all(MESSAGES_HOOK).filter((hook) => hook.owner === owner);
  const editable = { messages: [toSessionMessage(owner, { role: "user", text }, 0)] };
  for (const { value: hook } of ownHooks) await hook({}, editable);
  return paragraphs(...editable.messages.map((message) => textOfContent(propertiesOf(message).parts) ?? "")).trim();
}

export function createClient(owner: Owner): unknown {
  const session = {
    messages: (request?: UserObject) => listMessages(owner, request),
    prompt: (request?: UserObject) => addNote(owner, "prompt", request),
    promptAsync: (request?: UserObject) => addNote(owner, "promptAsync", request),
  };
  return stubApi(callUnimplemented, { session: stubApi(callUnimplemented, session, ["session"]) });
}
