// Runs the command of a version 2 plugin in a session, and makes a result of what the command sent there.
import { LIMITS } from "../../../../core/base/limits.ts";
import { paragraphs } from "../../../../core/base/text.ts";
import type { CodeOutcome, CommandCall } from "../../../../core/model/code/plugin_protocol.ts";
import { type Routing, routingByOverrides } from "../../../../core/model/routing.ts";
import type { CallControls } from "../../../plugins/peer.ts";
import type { Owner } from "../../registry.ts";
import { propertiesOf, requireFunction, textOfContent, type UserFunction, type UserObject } from "../../user_values.ts";
import { runHooks } from "../hooks.ts";
import { SESSION_ID, toModelRef } from "../names.ts";
import { type SentMessage, type Session, sessions } from "./session.ts";
import type { Changes } from "./transforms.ts";

/** `--agent` and `--model` come first, then what the session was switched to, then the agent's own model. */
async function completeRouting(owner: Owner, switched: Routing): Promise<Routing> {
  const { environment, parent } = owner.registry;
  const agent = environment.agent ?? switched.agent;
  const model = environment.model ?? switched.model;
  if (model || !switched.agent) return { ...switched, agent, model };
  const agents = await parent("agents", owner.file.host);
  return { ...switched, agent, model: agents.find(({ id }) => id === agent)?.model ?? null };
}

/** Gives the `context` hooks the messages as a request to a model, and returns the text that they leave in it. */
async function applyContextHooks(
  owner: Owner,
  sessionID: string,
  sent: readonly SentMessage[],
  routing: Routing,
): Promise<string> {
  const messages = sent.map(({ id, text, metadata }) => {
    return { id, role: "user", content: [{ type: "text", text }], metadata };
  });
  const model = toModelRef(routing.model ?? "");
  const event = { sessionID, agent: routing.agent ?? "build", model, system: [], messages, options: {}, tools: {} };
  await runHooks(owner, "context", event);
  return paragraphs(...event.messages.map((message) => textOfContent(propertiesOf(message).content) ?? ""));
}

async function run(
  owner: Owner,
  execute: UserFunction,
  { name, line, caller = "" }: CommandCall,
  turn: CallControls,
): Promise<CodeOutcome> {
  // Commands that run at the same time each need a session of their own.
  const id = sessions.size > 0 ? `${SESSION_ID}_${crypto.randomUUID()}` : SESSION_ID;
  const isInner = [...sessions.values()].some(({ calling }) => calling.includes(name));
  const unrouted = routingByOverrides({});
  const session: Session = {
    id,
    caller,
    sent: [],
    calling: [],
    details: {},
    routing: unrouted,
    hasWaitedInVain: false,
  };
  sessions.set(id, session);
  try {
    await execute({ sessionID: id, prompt: { text: line }, delivery: "steer" });
  } finally {
    sessions.delete(id);
  }

  const sent = (await Promise.all(session.sent)).flatMap((message) => message ?? []);
  const text = paragraphs(...sent.map((message) => message.text));
  const prompts = sent.filter(({ wantsAnswer }) => wantsAnswer);
  if (!prompts.length) return sent.length ? { type: "output", output: text, success: true } : { type: "handled" };

  const routings = new Set(prompts.map(({ routing }) => JSON.stringify(routing)));
  if (prompts.length > 1 && (routings.size > 1 || session.hasWaitedInVain)) {
    const warning = `/${name} sends ${prompts.length} prompts that OpenCode would have answered one by one`;
    turn.progress({ kind: "warning", text: `${warning}; they are joined, for the last one's agent and model` });
  }
  const routing = await completeRouting(owner, prompts.at(-1)!.routing);
  // The hooks run once, on all that the outermost command sends.
  const prompt = isInner ? text : await applyContextHooks(owner, id, sent, routing);
  return { type: "prompt", prompt, ...routing };
}

/** What `ctx.command.transform` hands to a plugin. */
export function createCommandEditor(owner: Owner, { rank, undoSteps }: Changes): object {
  function add(definition: UserObject): void {
    const { name, description } = definition;
    if (typeof name !== "string" || !name) throw new Error("a command needs a name");
    const execute = requireFunction(definition.execute, `execute of the command "${name}"`).bind(definition);
    undoSteps.push(owner.host.commands.add(owner, name, {
      name,
      description: typeof description === "string" ? description : null,
      hint: null,
      seconds: LIMITS.modSeconds,
      run: (call, turn) => run(owner, execute, call, turn),
    }, rank));
  }
  return { add };
}
