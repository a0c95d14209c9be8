import type { Asking } from "../base/questions.ts";
import type { Command } from "../model/command.ts";
import type { Host } from "../model/host.ts";
import type { Overrides, Routing } from "../model/routing.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Why each part of a routing is what it is, for `slash show`. */
export type Reasons = Readonly<Record<keyof Routing, string>>;

export interface Routed {
  readonly routing: Routing;
  readonly reasons: Reasons;
}

export function* route(command: Command, host: Host, overrides: Overrides, workspace: Workspace): Asking<Routed> {
  const agent = overrides.agent ?? command.agent ?? null;
  const [model, subtask] = [overrides.model ?? command.model, command.subtask];
  const isSettled = model && typeof subtask === "boolean";
  const definition = agent && host.agent && !isSettled ? yield* host.agent(agent, workspace) : null;
  const inherited = command.variant
    ? definition?.model?.replace(/#.*|$/, () => `#${command.variant}`)
    : definition?.model;
  const [own, unset] = ["set by the command", "not set"];
  const byAgent = `the agent "${agent}" (${definition?.source ?? "built in"})`;
  return {
    routing: { agent, model: model ?? inherited ?? null, subtask: subtask ?? definition?.isSubagent ?? false },
    reasons: {
      agent: overrides.agent ? "set by --agent" : agent ? own : unset,
      model: overrides.model ? "set by --model" : model ? own : definition?.model ? `set by ${byAgent}` : unset,
      subtask: typeof subtask === "boolean"
        ? own
        : definition
        ? `${byAgent} is ${definition.isSubagent ? "a" : "no"} subagent`
        : unset,
    },
  };
}
