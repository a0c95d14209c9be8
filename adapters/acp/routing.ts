import type { Job } from "../../core/agents/jobs.ts";
import { splitVariant } from "../../core/agents/program_arguments.ts";
import { asFailure } from "../../core/base/failure.ts";
import { type Reporter, warn } from "../terminal/reporter.ts";
import type { AcpAgent, AcpSession } from "./acp_agent.ts";
import { changeSetting, currentState, offersValue, optionFor, type Setting, SETTINGS } from "./session_settings.ts";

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
    const reason = `a command may not set the mode of ${agent.label}`;
    if (setting) await trySetting(setting, routing.agent);
    else warn(reporter, `the agent "${routing.agent}" is left out, since ${reason}`);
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
