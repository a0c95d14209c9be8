import type { Asking } from "../base/questions.ts";
import type { AgentDefinition, Command } from "../model/command.ts";
import type { Host } from "../model/host.ts";
import type { Overrides, Routing } from "../model/routing.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Why each part of a routing is what it is, for `slash show`. */
export type Reasons = Readonly<Record<keyof Routing, string>>;

/** A routing, with the reasons for it. */
export interface Routed {
  readonly routing: Routing;
  readonly reasons: Reasons;
}

/** A value for one part of a routing, and why it was chosen. */
interface Decision<Value> {
  readonly value: Value;
  readonly reason: string;
}

const SET_BY_COMMAND = "set by the command";
const NOT_SET = "not set";

function describeAgent(agent: string | null, { source }: AgentDefinition): string {
  return `the agent "${agent}" (${source ?? "built in"})`;
}

function chooseAgent(command: Command, overrides: Overrides): Decision<string | null> {
  const value = overrides.agent ?? command.agent ?? null;
  if (overrides.agent) return { value, reason: "set by --agent" };
  return { value, reason: value ? SET_BY_COMMAND : NOT_SET };
}

/** The agent's model. If the command names a variant, that replaces the `#variant` at the model's end. */
function inheritedModel({ variant }: Command, definition: AgentDefinition | null): string | null {
  const model = definition?.model ?? null;
  return model !== null && variant ? model.replace(/#.*|$/, () => `#${variant}`) : model;
}

function chooseModel(
  command: Command,
  overrides: Overrides,
  agent: string | null,
  definition: AgentDefinition | null,
): Decision<string | null> {
  const ownModel = overrides.model ?? command.model;
  const value = ownModel ?? inheritedModel(command, definition);
  if (overrides.model) return { value, reason: "set by --model" };
  if (ownModel) return { value, reason: SET_BY_COMMAND };
  return { value, reason: definition?.model ? `set by ${describeAgent(agent, definition)}` : NOT_SET };
}

function chooseSubtask(
  { subtask }: Command,
  agent: string | null,
  definition: AgentDefinition | null,
): Decision<boolean> {
  if (subtask) return { value: true, reason: SET_BY_COMMAND };
  if (subtask === false) return { value: false, reason: "the command asks for none" };
  if (!definition) return { value: false, reason: NOT_SET };
  const value = definition.isSubagent;
  return { value, reason: `${describeAgent(agent, definition)} is ${value ? "a" : "no"} subagent` };
}

/**
 * Decides which agent and model a prompt is meant for, and whether it is a subtask. The call's options come first,
 * then the command's own settings, then those of its agent.
 */
export function* route(command: Command, host: Host, overrides: Overrides, workspace: Workspace): Asking<Routed> {
  const agent = chooseAgent(command, overrides);
  // The agent's definition is read only if it has something left to decide.
  const isSettled = (overrides.model ?? command.model) && typeof command.subtask === "boolean";
  const definition = agent.value && host.agent && !isSettled ? yield* host.agent(agent.value, workspace) : null;
  const model = chooseModel(command, overrides, agent.value, definition);
  const subtask = chooseSubtask(command, agent.value, definition);
  return {
    routing: { agent: agent.value, model: model.value, subtask: subtask.value },
    reasons: { agent: agent.reason, model: model.reason, subtask: subtask.reason },
  };
}
