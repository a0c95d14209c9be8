import type { SessionConfigOption } from "@agentclientprotocol/sdk";
import type { Job } from "../../core/agents/jobs.ts";
import { asFailure } from "../../core/base/failure.ts";
import type { AcpAgent, Opened } from "./connection.ts";

/** In the order to set them: an agent may bring its own model, and a model its own effort. */
const SETTINGS = ["mode", "model", "effort"] as const;
type Setting = typeof SETTINGS[number];
type Options = readonly SessionConfigOption[];

interface State {
  readonly options: Options;
  readonly values: Readonly<Record<Setting, unknown>>;
}

/** What each session that was routed has now, which is no longer what it said when it opened. */
const states = new WeakMap<Opened, State>();

function optionFor(options: Options, what: Setting): SessionConfigOption | undefined {
  return options.find(({ id, category }) => id === what || category === what);
}

function stateOf(session: Opened, options: Options): State {
  const [mode, model, effort] = SETTINGS.map((what) => optionFor(options, what)?.currentValue);
  return {
    options,
    values: { mode: mode ?? session.modes?.currentModeId, model: model ?? session.models?.currentModelId, effort },
  };
}

function current(session: Opened): State {
  return states.get(session) ?? stateOf(session, session.configOptions ?? []);
}

/** Agents have two ways to take an agent or a model. */
async function choose(agent: AcpAgent, session: Opened, what: Setting, value: unknown): Promise<void> {
  const [{ sessionId }, before] = [session, current(session)];
  const option = optionFor(before.options, what);
  const reply = option || what === "effort"
    ? await agent.request("session/set_config_option", { sessionId, configId: option?.id ?? what, value })
    : await agent.request(`session/set_${what}`, { sessionId, [`${what}Id`]: value });
  const told: Options | undefined = Object(reply).configOptions;
  const { options, values } = told?.length ? stateOf(session, told) : before;
  states.set(session, { options, values: { ...values, [what]: value } });
}

function offersDefaultEffort(session: Opened): boolean {
  const option = optionFor(current(session).options, "effort");
  return option?.type === "select" && option.options.some((each) => "value" in each && each.value === "default");
}

/** Applies a routing to a session, as far as the agent takes it, and returns how to take it back. */
export async function applyRouting(
  agent: AcpAgent,
  session: Opened,
  routing: Pick<Job, "agent" | "model">,
  warn: (message: string) => void,
): Promise<() => Promise<void>> {
  const before = current(session).values;
  const attempt = (what: Setting, value: string) =>
    choose(agent, session, what, value).then(() => true, (error) => {
      warn(`the ${what === "mode" ? "agent" : what} "${value}" is left out: ${asFailure(error).message}`);
      return false;
    });
  const [model, effort] = routing.model?.split("#") ?? [];
  if (routing.agent) await attempt("mode", routing.agent);
  if (model && await attempt("model", model)) {
    // Given a model alone, OpenCode 1 takes the first of its variants.
    if (effort || offersDefaultEffort(session)) await attempt("effort", effort || "default");
  }
  return async () => {
    for (const what of SETTINGS) {
      if (before[what] && before[what] !== current(session).values[what]) {
        await choose(agent, session, what, before[what]);
      }
    }
  };
}
