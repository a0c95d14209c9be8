// Reads and changes the settings of an ACP session.
import type { SessionConfigOption } from "@agentclientprotocol/sdk";
import type { AcpAgent, AcpSession } from "./acp_agent.ts";

/**
 * The settings of a session, in the order in which they must be set: an agent or a mode may bring its own model,
 * and a model its own effort. A model's variant is set as the effort.
 */
export const SETTINGS = ["agent", "mode", "model", "effort"] as const;

export type Setting = typeof SETTINGS[number];
type ConfigOptions = readonly SessionConfigOption[];

/** An agent may answer a change of one setting with the new state of all of them. */
type SettingReply = { readonly configOptions?: ConfigOptions } | null | undefined;

interface SessionState {
  readonly options: ConfigOptions;
  readonly values: Readonly<Record<Setting, unknown>>;
}

/** The present state of each session whose settings have changed since it was opened. */
const changedStates = new WeakMap<AcpSession, SessionState>();

export function optionFor(options: ConfigOptions, setting: Setting): SessionConfigOption | undefined {
  // The protocol has no category for agents. An option of that name that has one of the protocol's is something else,
  // such as the mode. An agent's own categories start with an underscore.
  if (setting === "agent") {
    return options.find(({ id, category }) => id === setting && (!category || category.startsWith("_")));
  }
  const wanted = setting === "effort" ? "thought_level" : setting;
  return options.find(({ category }) => category === wanted) ?? options.find(({ id }) => id === setting);
}

/** The state that these options describe. A setting that has no option keeps its `earlier` value. */
function stateFrom(options: ConfigOptions, earlier: Partial<SessionState["values"]>): SessionState {
  const valueOf = (setting: Setting) => optionFor(options, setting)?.currentValue ?? earlier[setting];
  // An effort belongs to its model, and is gone if the model has none.
  const effort = optionFor(options, "effort")?.currentValue;
  return { options, values: { agent: valueOf("agent"), mode: valueOf("mode"), model: valueOf("model"), effort } };
}

/** A session's state, with any change that the agent has made by itself, as after one of its own commands. */
export function currentState(agent: AcpAgent, session: AcpSession): SessionState {
  const atStart = { mode: session.modes?.currentModeId, model: session.models?.currentModelId };
  const known = changedStates.get(session) ?? stateFrom(session.configOptions ?? [], atStart);
  const announced = agent.announcedOptions.get(session.sessionId);
  if (!announced) return known;
  agent.announcedOptions.delete(session.sessionId);
  const state = stateFrom(announced, known.values);
  changedStates.set(session, state);
  return state;
}

/** The model that a session is using, if the agent has said so. */
export function currentModel(agent: AcpAgent, session: AcpSession): string | null {
  const { model } = currentState(agent, session).values;
  return typeof model === "string" ? model : null;
}

/** Changes a setting, and returns the value that the agent then reports for it, if it reports one. */
export async function changeSetting(
  agent: AcpAgent,
  session: AcpSession,
  setting: Setting,
  value: unknown,
): Promise<unknown> {
  const { sessionId } = session;
  const before = currentState(agent, session);
  const option = optionFor(before.options, setting);

  let reply: SettingReply;
  if (option || setting === "effort") {
    reply = await agent.request("session/set_config_option", { sessionId, configId: option?.id ?? setting, value });
  } else {
    // An agent that does not list the mode or the model among its options has a method for each.
    reply = await agent.request(`session/set_${setting}`, { sessionId, [`${setting}Id`]: value });
  }

  const known = currentState(agent, session);
  const after = reply?.configOptions?.length ? stateFrom(reply.configOptions, known.values) : known;
  changedStates.set(session, { options: after.options, values: { ...after.values, [setting]: value } });
  return optionFor(reply?.configOptions ?? [], setting)?.currentValue;
}

export function offersValue(agent: AcpAgent, session: AcpSession, setting: Setting, value: string): boolean {
  const option = optionFor(currentState(agent, session).options, setting);
  if (option?.type !== "select") return false;
  const choices = option.options.flatMap((entry) => "group" in entry ? entry.options : [entry]);
  return choices.some((choice) => choice.value === value);
}
