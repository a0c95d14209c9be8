// In version 2 of the plugin API, a command returns nothing and sends messages to its session. slash collects those
// messages, and makes the command's result of them.
import { LIMITS } from "../../../core/base/limits.ts";
import { paragraphs } from "../../../core/base/text.ts";
import { MAIN_CONVERSATION } from "../../../core/model/plugin_protocol.ts";
import type { Outcome } from "../../../core/model/result.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner } from "../registry.ts";
import { propertiesOf, requireFunction, textOfContent, type UserObject } from "../user_values.ts";
import { runHooks } from "./hooks.ts";
import { agentOf, modelOf, newCallIds, SESSION_ID } from "./names.ts";

interface SentMessage {
  /** The text is a promise so that messages keep the order in which they were sent, however long each takes to prepare. */
  readonly text: Promise<string>;
  /** Whether OpenCode would have the model answer the message. */
  readonly wantsAnswer: boolean;
  readonly id: string;
  readonly metadata: unknown;
}

interface RunningCommand {
  /** The name by which slash knows this call, for when the command asks it to expand another. */
  readonly caller: string;
  readonly sent: SentMessage[];
  /** The names of the commands that this one is waiting for. */
  readonly calling: string[];
}

/** The commands that are running, by the id of their session. */
const runningCommands = new Map<unknown, RunningCommand>();

/** Adds a message to the session that the request names, or else to that of the command that started last. */
async function send(
  { sessionID, metadata }: UserObject,
  wantsAnswer: boolean,
  prepareText: (command: RunningCommand) => string | Promise<string>,
): Promise<object> {
  const command = runningCommands.get(sessionID) ?? [...runningCommands.values()].at(-1);
  if (!command) throw new Error("outside a command, sending to a session needs a running OpenCode, which slash is not");
  const text = Promise.resolve(command).then(prepareText);
  const id = `msg_${crypto.randomUUID()}`;
  command.sent.push({ text, wantsAnswer, id, metadata });
  return { id, sessionID, text: await text };
}

function textOf(request: UserObject): string {
  return String(request.text ?? "");
}

async function applyPromptHooks(owner: Owner, request: UserObject, text: string): Promise<string> {
  const event = { ...newCallIds(owner), prompt: { ...request, text }, delivery: request.delivery ?? "steer" };
  await runHooks(owner, "prompt", event);
  return String(event.prompt.text);
}

async function expandCommand(owner: Owner, request: UserObject, { caller, calling }: RunningCommand): Promise<string> {
  const name = String(request.name);
  calling.push(name);
  const expanding = owner.registry.parent("expand", { name, line: textOf(request), caller });
  const text = await expanding.finally(() => calling.splice(calling.indexOf(name), 1));
  // What a plugin's command sent has been through the hooks already.
  const isPluginCommand = owner.host.commands.get(name)?.value.run !== undefined;
  return isPluginCommand ? text : await applyPromptHooks(owner, request, text);
}

async function readMessages(owner: Owner): Promise<object[]> {
  const history = await owner.registry.parent("history", MAIN_CONVERSATION);
  return history.map(({ role, text }, index) => {
    const body = role === "user" ? { text } : { content: [{ type: "text", text }] };
    return { id: `msg_${index}`, type: role, ...body };
  });
}

/** The part of `ctx.session` that slash implements. */
export function createSessionApi(owner: Owner): object {
  const { cwd } = owner.registry.environment;
  return {
    prompt: (request: UserObject) => send(request, true, () => applyPromptHooks(owner, request, textOf(request))),
    synthetic: (request: UserObject) => send(request, request.resume !== false, () => textOf(request)),
    command: (request: UserObject) => send(request, true, (command) => expandCommand(owner, request, command)),
    get: ({ sessionID = SESSION_ID } = {}) => Promise.resolve({ id: sessionID, location: { directory: cwd } }),
    context: () => readMessages(owner),
  };
}

/** Gives the `context` hooks the messages as a request to a model, and returns the text that they leave in it. */
async function applyContextHooks(owner: Owner, sessionID: string, sent: readonly SentMessage[]): Promise<string> {
  const messages: unknown[] = [];
  for (const { id, metadata, text: preparing } of sent) {
    const text = await preparing.catch(() => null);
    if (text !== null) messages.push({ id, role: "user", content: [{ type: "text", text }], metadata });
  }
  const { providerID, modelID } = modelOf(owner);
  const model = { providerID, id: modelID };
  const event = { sessionID, agent: agentOf(owner), model, system: [], messages, options: {}, tools: {} };
  await runHooks(owner, "context", event);
  return paragraphs(...event.messages.map((message) => textOfContent(propertiesOf(message).content) ?? ""));
}

async function outcomeOf(sent: readonly SentMessage[]): Promise<Outcome> {
  // A message that could not be prepared is left out. The plugin's own call has rejected with the reason.
  const texts = await Promise.all(sent.map((message) => message.text.catch(() => "")));
  const text = paragraphs(...texts);
  if (sent.some((message) => message.wantsAnswer)) return { type: "prompt", prompt: text };
  return sent.length > 0 ? { type: "output", output: text, success: true } : { type: "handled" };
}

/** Registers a command that a plugin adds in `ctx.command.transform`. */
export function addCommand(owner: Owner, definition: UserObject): Unregister {
  const { name, description } = definition;
  if (typeof name !== "string" || !name) throw new Error("a command needs a name");
  const execute = requireFunction(definition.execute, `execute of the command "${name}"`);
  return owner.host.commands.add(owner, name, {
    name,
    description: typeof description === "string" ? description : null,
    hint: null,
    seconds: LIMITS.modSeconds,
    async run({ line, caller = "" }) {
      // Commands that run at the same time each need a session of their own.
      const sessionID = runningCommands.size > 0 ? `${SESSION_ID}_${crypto.randomUUID()}` : SESSION_ID;
      const sent: SentMessage[] = [];
      const isInner = [...runningCommands.values()].some(({ calling }) => calling.includes(name));
      runningCommands.set(sessionID, { caller, sent, calling: [] });
      try {
        await execute.call(definition, { sessionID, prompt: { text: line }, delivery: "steer" });
      } finally {
        runningCommands.delete(sessionID);
      }
      const outcome = await outcomeOf(sent);
      // The hooks run once, on all that the outermost command sends.
      if (outcome.type !== "prompt" || isInner) return outcome;
      return { type: "prompt", prompt: await applyContextHooks(owner, sessionID, sent) };
    },
  });
}
