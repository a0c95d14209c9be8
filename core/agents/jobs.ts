import type { Result } from "../model/result.ts";
import type { Overrides } from "../model/routing.ts";
import type { AgentRequest, Target } from "../model/target.ts";
import { type Destination, isKnownTarget } from "./destination.ts";
import { safeNames } from "./safe_names.ts";

/** One run of an agent. */
export interface Job extends AgentRequest {
  /** The name of the command that the prompt came from. */
  readonly name: string;
  readonly subtask: boolean;
  /** The tools that the command's agent is limited to. */
  readonly tools: readonly string[];
}

type PromptResult = Extract<Result, { type: "prompt" }>;
type Warn = (message: string) => void;

/** The command that a job comes from. */
interface JobSource {
  readonly host: string | null;
  /** Whether its host names models as `provider/id`. */
  readonly namesProviders: boolean;
  /** Whether it is an event. For an event, `--agent` picks one of the subscribers and is not meant for the target. */
  readonly isEvent: boolean;
}

/** Matches `provider/id`, up to any `#variant`. */
const PROVIDER_AND_MODEL = /^([^/]+)\/([^#]+)/;

/** A job that comes from no command, and so has only the agent and model that the user named. */
export function plainJob(prompt: string, { agent, model }: Overrides): Job {
  return { name: "", prompt, agent: agent ?? null, model: model ?? null, system: null, subtask: false, tools: [] };
}

/** What a target calls a command's model. Null if the target cannot know that model. */
function modelFor(target: Target, model: string, source: JobSource): string | null {
  if (source.host === target.id) return model;
  // Another agent can know a model only if it is named with its provider and that provider's own id for it.
  const match = source.namesProviders ? PROVIDER_AND_MODEL.exec(model) : null;
  if (!match) return null;
  const [, provider, id] = match;
  return target.providers?.includes(provider!) ? id! : null;
}

/** Leaves out of a job, with a warning, whatever means nothing to the target. What the user named is kept. */
function adaptToTarget(job: Job, target: Target, source: JobSource, overrides: Overrides, warn: Warn): Job {
  function leaveOut(what: string): null {
    warn(`${what} means nothing to ${target.id}, and is left out`);
    return null;
  }

  const isOwnHost = source.host === target.id;
  const targetKnowsAgent = isOwnHost && target.knowsOwnAgents;
  if (job.tools.length && !targetKnowsAgent) {
    warn(`${target.id} cannot hold the agent "${job.agent}" to its list of tools, which is left out`);
  }

  let agent = job.agent;
  const userNamedAgent = overrides.agent !== undefined && !source.isEvent;
  const keepsAgent = target.takesAgent && (isOwnHost || userNamedAgent);
  if (agent && !keepsAgent) agent = leaveOut(`the agent "${agent}"`);

  let model = job.model;
  if (model) model = overrides.model ?? modelFor(target, model, source) ?? leaveOut(`the model "${model}"`);

  let system = job.system && !targetKnowsAgent ? job.system : null;
  if (system && !target.takesSystem) system = leaveOut("a system prompt");

  // Only a custom command line is told the command's name and its tools.
  return { ...job, name: "", tools: [], agent, model, system };
}

/** The jobs as the command gives them. There is one for each delivery if it has those, and none for an empty prompt. */
function requestedJobs({ name, agent, model, subtask, prompt, deliveries }: PromptResult): Job[] {
  const jobs: Job[] = deliveries?.length
    ? deliveries.map((delivery) => ({ ...delivery, name, subtask }))
    : [{ name, subtask, agent, model, prompt, system: null, tools: [] }];
  return jobs.filter((job) => job.prompt);
}

/** The runs of an agent that a result calls for, ready for the destination. A result that is not a prompt has none. */
export function jobsOf(
  result: Result,
  destination: Destination,
  targets: readonly Target[],
  overrides: Overrides,
  warn: Warn,
): Job[] {
  if (result.type !== "prompt") return [];
  let jobs = requestedJobs(result);

  const target = isKnownTarget(destination) ? destination : null;
  if (target) {
    const source: JobSource = {
      host: result.host,
      namesProviders: targets.some(({ id, namesProviders }) => id === result.host && namesProviders),
      isEvent: result.event !== undefined,
    };
    jobs = jobs.map((job) => adaptToTarget(job, target, source, overrides, warn));
  }
  // This comes last, because taking the provider off a model such as `openai/-x` can leave something unsafe.
  return jobs.map((job) => ({ ...job, ...safeNames(job, overrides, target?.agentSubstitution, warn) }));
}
