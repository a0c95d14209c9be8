import type { ModelChoice } from "../model/code/plugin_protocol.ts";
import { type Delivery, FOR_AGENT, FOR_OWN_HOST, type Result } from "../model/result.ts";
import type { Overrides } from "../model/routing.ts";
import type { Access, AgentRequest, Target } from "../model/target.ts";
import { NO_ACCESS } from "./access.ts";
import { type Destination, isKnownTarget } from "./destination.ts";
import { splitVariant } from "./program_arguments.ts";
import { safeNames } from "./safe_names.ts";

/** One run of an agent. */
export interface Job extends AgentRequest {
  /** The name of the command that the prompt came from. */
  readonly name: string;
  readonly subtask: boolean;
  /** The tools that the command's agent is limited to. */
  readonly tools: readonly string[];
}

type RequestedJob = Job & Partial<Pick<Delivery, typeof FOR_OWN_HOST>>;
type PromptResult = Extract<Result, { type: "prompt" }>;
type Warn = (message: string) => void;

/** The command that a job comes from. */
interface JobSource {
  readonly host: string | null;
  readonly parseModel: Target["parseModel"];
  /** Whether the command is an event. For an event, `--agent` picks one of the subscribers and is not meant for the target. */
  readonly isEvent: boolean;
}

/** A job that comes from no command, and so has only the agent and model that the user named. */
export function plainJob(prompt: string, { agent, model }: Overrides): Job {
  const routing = { agent: agent ?? null, model: model ?? null, variant: null, subtask: false };
  return { ...NO_ACCESS, ...routing, name: "", prompt, system: null, tools: [] };
}

function leaveOut(what: string, target: Target, warn: Warn): null {
  warn(`${what} means nothing to ${target.id}, and is left out`);
  return null;
}

function variantFor(target: Target, variant: string | null | undefined, warn: Warn): string | null {
  if (!variant) return null;
  return target.efforts?.includes(variant) ? variant : leaveOut(`the variant "${variant}"`, target, warn);
}

/** What a target calls a command's model. Null if the target cannot know that model. */
function modelFor(target: Target, model: string, source: JobSource, warn: Warn): string | null {
  if (source.host === target.id) return model;
  const { id: fullId = "", variant } = splitVariant(model);
  const parsed = source.parseModel?.(fullId);
  const id = parsed && target.nameModel?.(parsed);
  if (!id) return leaveOut(`the model "${model}"`, target, warn);
  return variantFor(target, variant, warn) ? `${id}#${variant}` : id;
}

function accessFor(target: Target, { allowedTools, skillFolders }: Access, warn: Warn): Access {
  if (target.hasNoTools) return NO_ACCESS;
  const losesTools = allowedTools.length > 0 && !target.takes.includes("allowedTools");
  if (losesTools) leaveOut("the command's allowed-tools", target, warn);
  const misread = skillFolders.find((folder) => target.misreads?.("folder", folder));
  if (misread) warn(`${target.id} is not given the folder ${misread}, since it would misread that path`);
  return { allowedTools: losesTools ? [] : allowedTools, skillFolders: misread ? [] : skillFolders };
}

/** Leaves out of a job, with a warning, whatever means nothing to the target. What the user named is kept. */
function adaptToTarget(job: RequestedJob, target: Target, source: JobSource, overrides: Overrides, warn: Warn): Job {
  const isOwnHost = source.host === target.id;
  // A target that knows the agent applies its prompts and its tools itself.
  const ownAgent = isOwnHost ? job[FOR_OWN_HOST] : null;
  if (job.tools.length && !ownAgent && !target.hasNoTools) {
    warn(`${target.id} cannot hold the agent "${job.agent}" to its list of tools, which is left out`);
  }

  const userNamedAgent = overrides.agent !== undefined && !source.isEvent;
  const written = { agent: userNamedAgent ? null : job.agent, model: job.model };
  const routing = (isOwnHost && target.adaptOwnRouting?.(written, warn)) || written;
  let agent = userNamedAgent ? job.agent : routing.agent;
  const isForgotten = job[FOR_OWN_HOST] === null;
  const keepsAgent = target.takes.includes("agent") && (userNamedAgent || (isOwnHost && !isForgotten));
  if (agent && !keepsAgent) agent = leaveOut(`the agent "${agent}"`, target, warn);

  let model = routing.model;
  if (model) model = overrides.model ?? modelFor(target, model, source, warn);
  if (overrides.model && ownAgent?.hasOwnModel) {
    warn(`${target.id} keeps to the model of the agent "${agent}", so --model is left out`);
    model = null;
  }

  let system = job.system && !ownAgent ? job.system : null;
  if (system && !target.takes.includes("system")) system = leaveOut("a system prompt", target, warn);

  const prompt = ownAgent?.prompt || job.prompt;
  const variant = variantFor(target, job.variant, warn);
  // Only a custom command line is told the command's name and its tools.
  return { ...job, ...accessFor(target, job, warn), name: "", tools: [], prompt, agent, model, variant, system };
}

/** The model and the effort that users' code has asked for, as the destination calls them. What it cannot take is unset. */
export function routingOfChoice(
  { host, model, variant }: ModelChoice,
  destination: Destination,
  targets: readonly Target[],
  warn: Warn,
): Partial<Pick<Job, "model" | "variant">> {
  const target = isKnownTarget(destination) ? destination : null;
  const source = { host, parseModel: targets.find(({ id }) => id === host)?.parseModel, isEvent: false };
  const requested = { ...plainJob("", {}), model, variant };
  const job = target ? adaptToTarget(requested, target, source, {}, warn) : requested;
  const safeModel = safeNames(job, {}, target, warn).model;
  return { ...safeModel && { model: safeModel }, ...job.variant && { variant: job.variant } };
}

/** The jobs as the command gives them. There is one for each delivery if it has those, and none for an empty prompt. */
function requestedJobs(result: PromptResult, access: Access): RequestedJob[] {
  const { name, agent, model, subtask, prompt, deliveries } = result;
  const shared = { ...access, name, subtask, variant: result[FOR_AGENT]?.variant ?? null };
  const jobs: RequestedJob[] = deliveries?.length
    ? deliveries.map((delivery) => ({ ...delivery, ...shared }))
    : [{ ...shared, agent, model, prompt, system: null, tools: [] }];
  return jobs.filter((job) => job.prompt);
}

/** The runs of an agent that a result calls for, ready for the destination. A result that is not a prompt has none. */
export function jobsOf(
  result: Result,
  destination: Destination,
  targets: readonly Target[],
  overrides: Overrides,
  warn: Warn,
  access: Access,
): Job[] {
  if (result.type !== "prompt") return [];
  let jobs = requestedJobs(result, access);

  const target = isKnownTarget(destination) ? destination : null;
  if (target) {
    const source: JobSource = {
      host: result.host,
      parseModel: targets.find(({ id }) => id === result.host)?.parseModel,
      isEvent: result.event !== undefined,
    };
    jobs = jobs.map((job) => adaptToTarget(job, target, source, overrides, warn));
  }
  // This comes last, because taking the provider off a model such as `openai/-x` can leave something unsafe.
  return jobs.map((job) => ({ ...job, ...safeNames(job, overrides, target, warn) }));
}
