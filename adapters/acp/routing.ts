import type { SessionConfigOption } from "@agentclientprotocol/sdk";
import type { Job } from "../../core/agents/jobs.ts";
import { asFailure } from "../../core/base/failure.ts";
import type { AcpAgent, AcpSession } from "./acp_agent.ts";

/**
 * The settings of a session, in the order in which they must be set: a mode may bring its own model, and a model its
 * own effort. A command's agent is set as the mode, and a model's variant as the effort.
 */
const SETTINGS = ["mode", "model", "effort"] as const;

type Setting = typeof SETTINGS[number];
type SettingValues = Readonly<Record<Setting, unknown>>;
type ConfigOptions = readonly SessionConfigOption[];

/** An agent may answer a change of one setting with the new state of all of them. */
type SettingReply = { readonly configOptions?: ConfigOptions } | null | undefined;

interface SessionState {
  readonly options: ConfigOptions;
  readonly values: SettingValues;
}

/** The present state of each session whose settings have changed since it was opened. */
const changedStates = new WeakMap<AcpSession, SessionState>();

function optionFor(options: ConfigOptions, setting: Setting): SessionConfigOption | undefined {
  return options.find(({ id, category }) => id === setting || category === setting);
}

function stateFrom(session: AcpSession, options: ConfigOptions): SessionState {
  const values = {
    mode: optionFor(options, "mode")?.currentValue ?? session.modes?.currentModeId,
    model: optionFor(options, "model")?.currentValue ?? session.models?.currentModelId,
    effort: optionFor(options, "effort")?.currentValue,
  };
  return { options, values };
}

function currentState(session: AcpSession): SessionState {
  return changedStates.get(session) ?? stateFrom(session, session.configOptions ?? []);
}

async function changeSetting(agent: AcpAgent, session: AcpSession, setting: Setting, value: unknown): Promise<void> {
  const { sessionId } = session;
  const before = currentState(session);
  const option = optionFor(before.options, setting);

  let reply: SettingReply;
  if (option || setting === "effort") {
    reply = await agent.request("session/set_config_option", { sessionId, configId: option?.id ?? setting, value });
  } else {
    // An agent that does not list the mode or the model among its options has a method for each.
    reply = await agent.request(`session/set_${setting}`, { sessionId, [`${setting}Id`]: value });
  }

  const after = reply?.configOptions?.length ? stateFrom(session, reply.configOptions) : before;
  changedStates.set(session, { options: after.options, values: { ...after.values, [setting]: value } });
}

async function restoreSettings(agent: AcpAgent, session: AcpSession, values: SettingValues): Promise<void> {
  for (const setting of SETTINGS) {
    const value = values[setting];
    if (value && value !== currentState(session).values[setting]) await changeSetting(agent, session, setting, value);
  }
}

function offersDefaultEffort(session: AcpSession): boolean {
  const option = optionFor(currentState(session).options, "effort");
  return option?.type === "select" && option.options.some((choice) => "value" in choice && choice.value === "default");
}

/**
 * Sets a session's agent and model. Whatever the agent refuses is left out with a warning. Returns a function that
 * restores the earlier settings.
 */
export async function applyRouting(
  agent: AcpAgent,
  session: AcpSession,
  routing: Pick<Job, "agent" | "model">,
  warn: (message: string) => void,
): Promise<() => Promise<void>> {
  async function trySetting(setting: Setting, value: string): Promise<boolean> {
    try {
      await changeSetting(agent, session, setting, value);
      return true;
    } catch (error) {
      const noun = setting === "mode" ? "agent" : setting;
      warn(`the ${noun} "${value}" is left out: ${asFailure(error).message}`);
      return false;
    }
  }

  const before = currentState(session).values;
  const [model, effort] = routing.model?.split("#") ?? [];
  if (routing.agent) await trySetting("mode", routing.agent);
  if (model && await trySetting("model", model)) {
    // If it is given only a model, OpenCode 1 takes the first of its variants, so the default is asked for by name.
    if (effort || offersDefaultEffort(session)) await trySetting("effort", effort || "default");
  }
  return () => restoreSettings(agent, session, before);
}
