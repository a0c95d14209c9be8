// In version 2 of the plugin API, a command returns nothing and sends messages to its session. slash collects those
// messages, and v2_commands.ts makes the command's result of them.
import { MAIN_CONVERSATION } from "../../../../core/model/code/plugin_protocol.ts";
import { textOf } from "../../../../core/model/result.ts";
import type { Routing } from "../../../../core/model/routing.ts";
import type { Owner } from "../../registry.ts";
import { rejectWithoutHost } from "../../unavailable.ts";
import { propertiesOf, type UserObject } from "../../user_values.ts";
import { runHooks } from "../hooks.ts";
import { SESSION_ID, toModelRef } from "../names.ts";
import { withAttachments } from "./attachments.ts";

export interface SentMessage {
  readonly id: string;
  readonly text: string;
  /** Whether OpenCode would have the model answer the message. */
  readonly wantsAnswer: boolean;
  readonly metadata?: unknown;
  /** Who the session was switched to when the message was sent. */
  readonly routing: Routing;
}

/** The session of a command that is running. */
export interface Session {
  readonly id: string;
  /** The name by which slash knows the command's call, for when the command asks slash for something. */
  readonly caller: string;
  /** These are promises so that messages keep the order in which they were sent, however long each takes to prepare. */
  readonly sent: Promise<SentMessage | null>[];
  /** The names of the commands that this one is waiting for. */
  readonly calling: string[];
  /** What `session.update` has set. */
  readonly details: UserObject;
  routing: Routing;
  /** Whether the command has waited for an answer, which comes only after the command has ended. */
  hasWaitedInVain: boolean;
}

export const sessions = new Map<unknown, Session>();

/** The session that a request names. Without a name, it is that of the command that started last. */
function sessionFor(method: string, { sessionID }: UserObject): Session {
  const session = sessionID === undefined ? [...sessions.values()].at(-1) : sessions.get(sessionID);
  if (session) return session;
  const where = sessions.size > 0 ? `for the session "${sessionID}"` : "outside a command";
  throw new Error(`${where}, ctx.session.${method} needs a running OpenCode, which slash is not`);
}

/** Adds a message to a session. One that cannot be prepared is left out, and the plugin's call rejects. */
function send<T extends SentMessage | null>(session: Session, preparing: Promise<T>): Promise<T> {
  session.sent.push(preparing.catch(() => null));
  return preparing;
}

const newMessageId = () => `msg_${crypto.randomUUID()}`;

/** Runs the `prompt` hooks on a user's message, and then writes out what is attached to it. */
async function preparePrompt(owner: Owner, session: Session, request: UserObject): Promise<SentMessage> {
  const { text, files, agents, skills, metadata, delivery = "steer" } = request;
  const { routing } = session;
  const prompt = structuredClone({ text, files, agents, skills });
  const event = { sessionID: session.id, messageID: newMessageId(), prompt, metadata, delivery };
  await runHooks(owner, "prompt", event);
  return {
    id: event.messageID,
    text: await withAttachments(owner, session.caller, event.prompt),
    wantsAnswer: request.resume !== false,
    metadata: event.metadata,
    routing,
  };
}

/** Does `session.prompt` or `session.synthetic`. No hook sees a synthetic message. */
async function sendText(owner: Owner, method: "prompt" | "synthetic", request: UserObject): Promise<object> {
  const { text, metadata, resume, delivery = "steer" } = request;
  const session = sessionFor(method, request);
  if (typeof text !== "string") throw new Error(`ctx.session.${method} needs a text`);
  const preparing = method === "prompt"
    ? preparePrompt(owner, session, request)
    : Promise.resolve({ id: newMessageId(), text, wantsAnswer: resume !== false, metadata, routing: session.routing });
  const message = await send(session, preparing);
  const type = method === "prompt" ? "user" : method;
  const payload = { text: message.text, metadata: message.metadata };
  return { id: message.id, sessionID: session.id, time: { created: Date.now() }, type, payload, delivery };
}

/** Runs another command. The session is switched to that command's agent and model, if it has any. */
async function prepareCommand(owner: Owner, session: Session, request: UserObject): Promise<SentMessage | null> {
  const { caller, calling } = session;
  const name = String(request.name);
  calling.push(name);
  const expanding = owner.registry.parent("expand", { name, line: String(request.text ?? ""), caller });
  const result = await expanding.finally(() => calling.splice(calling.indexOf(name), 1));
  if (result.type === "handled") return null;

  const before = session.routing;
  const routing = { agent: result.agent ?? before.agent, model: result.model ?? before.model, subtask: result.subtask };
  if (!routing.subtask) session.routing = routing;
  const prompt = { ...request, text: textOf(result) };
  const wantsAnswer = result.type === "prompt";
  // What a plugin's command sent has been through the hooks already.
  const isPluginCommand = owner.host.commands.get(name)?.value.run !== undefined;
  if (!isPluginCommand) return { ...await preparePrompt(owner, session, prompt), wantsAnswer, routing };
  return { id: newMessageId(), text: await withAttachments(owner, caller, prompt), wantsAnswer, routing };
}

function switchAgent(request: UserObject): void {
  const session = sessionFor("switchAgent", request);
  if (typeof request.agent !== "string") throw new Error("ctx.session.switchAgent needs an agent's id");
  session.routing = { ...session.routing, agent: request.agent };
}

function switchModel(request: UserObject): void {
  const session = sessionFor("switchModel", request);
  const { providerID, id, variant } = propertiesOf(request.model);
  if (!providerID || !id) throw new Error("ctx.session.switchModel needs a model of the form {providerID, id}");
  session.routing = { ...session.routing, model: `${providerID}/${id}${variant ? `#${variant}` : ""}` };
}

/** What `session.update` has set outside a command, as from a tool. */
const detailsOutsideCommands: UserObject = {};

function update({ sessionID, ...details }: UserObject): Promise<never> | undefined {
  const other = Object.keys(details).find((key) => !["title", "metadata"].includes(key));
  if (other) return rejectWithoutHost(`ctx.session.update with ${other}`, "OpenCode");
  Object.assign(sessions.get(sessionID)?.details ?? detailsOutsideCommands, details);
}

function describe(owner: Owner, { sessionID = SESSION_ID }: UserObject): object {
  const { environment } = owner.registry;
  const session = sessions.get(sessionID);
  if (!session && sessionID !== SESSION_ID) return rejectWithoutHost(`ctx.session.get of "${sessionID}"`, "OpenCode");
  const agent = environment.agent ?? session?.routing.agent;
  const model = environment.model ?? session?.routing.model;
  return {
    id: sessionID,
    location: { directory: environment.cwd },
    ...session?.details ?? detailsOutsideCommands,
    ...agent && { agent },
    ...model && { model: toModelRef(model) },
  };
}

async function wait({ sessionID }: UserObject): Promise<void> {
  const session = sessions.get(sessionID);
  if (!session) return;
  const messages = await Promise.all(session.sent);
  session.hasWaitedInVain = messages.some((message) => message?.wantsAnswer);
}

async function readMessages(owner: Owner, { sessionID }: UserObject): Promise<object[]> {
  if (sessions.get(sessionID)?.hasWaitedInVain) {
    return rejectWithoutHost("reading an answer with ctx.session.context", "OpenCode");
  }
  const history = await owner.registry.parent("history", MAIN_CONVERSATION);
  return history.map(({ role, text }, index) => {
    const body = role === "user" ? { text } : { content: [{ type: "text", text }] };
    return { id: `msg_${index}`, type: role, ...body };
  });
}

/** The part of `ctx.session` that slash implements. */
export function createSessionApi(owner: Owner): object {
  // As in OpenCode, each method gives a promise, and so never throws.
  const method = (run: (request: UserObject) => unknown) => async (request: unknown) =>
    await run(propertiesOf(request));
  return {
    prompt: method((request) => sendText(owner, "prompt", request)),
    synthetic: method((request) => sendText(owner, "synthetic", request)),
    command: method(async (request) => {
      const session = sessionFor("command", request);
      await send(session, prepareCommand(owner, session, request));
    }),
    switchAgent: method(switchAgent),
    switchModel: method(switchModel),
    update: method(update),
    wait: method(wait),
    get: method((request) => describe(owner, request)),
    context: method((request) => readMessages(owner, request)),
  };
}
