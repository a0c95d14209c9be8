import type { SessionConfigOption } from "@agentclientprotocol/sdk";
import type { Job } from "../../core/agents/jobs.ts";
import { splitVariant } from "../../core/agents/program_arguments.ts";
import { asFailure } from "../../core/base/failure.ts";
import { type Reporter, warn } from "../terminal/reporter.ts";
import type { AcpAgent, AcpSession } from "./acp_agent.ts";

/**
 * The settings of a session, in the order in which they must be set: an agent or a mode may bring its own model,
 * and a model its own effort. A model's variant is set as the effort.
 */
const SETTINGS = ["agent", "mode", "model", "effort"] as const;

type Setting = typeof SETTINGS[number];
type ConfigOptions = readonly SessionConfigOption[];

/** An agent may answer a change of one setting with the new state of all of them. */
type SettingReply = { readonly configOptions?: ConfigOptions } | null | undefined;

interface SessionState {
  readonly options: ConfigOptions;
  readonly values: Readonly<Record<Setting, unknown>>;
}

/** The present state of each session whose settings have changed since it was opened. */
const changedStates = new WeakMap<AcpSession, SessionState>();

function optionFor(options: ConfigOptions, setting: Setting): SessionConfigOption | undefined {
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
function currentState(agent: AcpAgent, session: AcpSession): SessionState {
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
async function changeSetting(agent: AcpAgent, session: AcpSession, setting: Setting, value: unknown): Promise<unknown> {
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

/** Sets one setting back to its earlier value. Returns why that could not be done, or null if it was. */
async function setBack(agent: AcpAgent, session: AcpSession, setting: Setting, value: unknown): Promise<string | null> {
  const isDefaultAgent = setting === "agent" && value === "";
  if (!value && !isDefaultAgent) return `${agent.label} did not say what it was before`;
  try {
    const reported = await changeSetting(agent, session, setting, value);
    return reported === undefined || reported === value ? null : `${agent.label} did not go back to "${value}"`;
  } catch (error) {
    if (await agent.isExit(error)) throw error;
    return `it cannot be set back to "${value}": ${asFailure(error).message}`;
  }
}

function offersValue(agent: AcpAgent, session: AcpSession, setting: Setting, value: string): boolean {
  const option = optionFor(currentState(agent, session).options, setting);
  if (option?.type !== "select") return false;
  const choices = option.options.flatMap((entry) => "group" in entry ? entry.options : [entry]);
  return choices.some((choice) => choice.value === value);
}

/** The agent and model for a session. */
export interface SessionRouting extends Pick<Job, "agent" | "model" | "variant"> {
  /** Whether the agent's name may be set as the mode, which in most programs says what they may do without asking. */
  readonly maySetMode: boolean;
}

/** The setting that takes an agent's name. Null if there is none that may be used. */
function settingForAgent(agent: AcpAgent, session: AcpSession, name: string, maySetMode: boolean): Setting | null {
  if (offersValue(agent, session, "agent", name)) return "agent";
  if (maySetMode) return "mode";
  return optionFor(currentState(agent, session).options, "agent") ? "agent" : null;
}

/**
 * Sets a session's agent and model. Whatever the agent refuses is left out with a warning. Returns a function that
 * restores the earlier settings, and warns of any that stays.
 */
export async function applyRouting(
  agent: AcpAgent,
  session: AcpSession,
  routing: SessionRouting,
  reporter: Reporter,
): Promise<() => Promise<void>> {
  const changed = new Set<Setting>();
  async function trySetting(setting: Setting, value: string): Promise<boolean> {
    try {
      await changeSetting(agent, session, setting, value);
      changed.add(setting);
      return true;
    } catch (error) {
      const noun = setting === "mode" ? "agent" : setting;
      warn(reporter, `the ${noun} "${value}" is left out: ${asFailure(error).message}`);
      return false;
    }
  }

  const before = currentState(agent, session).values;
  async function restoreSettings(): Promise<void> {
    // What the agent or a mod changes during a turn with no routing of its own is meant to stay.
    if (!changed.size) return;
    for (const setting of SETTINGS) {
      // The agent may have moved to a mode that allows less, and that must not be undone in passing.
      if (setting === "mode" && !changed.has(setting)) continue;
      const present = currentState(agent, session).values[setting];
      if (present === undefined || present === before[setting]) continue;
      const obstacle = await setBack(agent, session, setting, before[setting]);
      if (obstacle) warn(reporter, `the ${setting} "${present}" stays for the rest of the chat, since ${obstacle}`);
    }
  }

  if (routing.agent) {
    const setting = settingForAgent(agent, session, routing.agent, routing.maySetMode);
    if (setting) await trySetting(setting, routing.agent);
    else {warn(
        reporter,
        `the agent "${routing.agent}" is left out, since a command may not set the mode of ${agent.label}`,
      );}
  }

  const { id: model, variant = routing.variant } = splitVariant(routing.model);
  if (!model) {
    if (variant) await trySetting("effort", variant);
  } else if (await trySetting("model", model)) {
    // Given only a model, OpenCode 1 takes the first of its variants, so the default is asked for by name.
    if (variant || offersValue(agent, session, "effort", "default")) await trySetting("effort", variant || "default");
  }
  return restoreSettings;
}
