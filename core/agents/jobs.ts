import { Failure } from "../base/failure.ts";
import { shellQuote } from "../base/text.ts";
import type { Delivery, Result } from "../model/result.ts";
import type { Overrides } from "../model/routing.ts";
import type { Briefing, Launch, Target } from "../model/target.ts";
import { fitsArgument } from "./program_arguments.ts";
import { safeNames } from "./safe_names.ts";

/** One run of an agent. */
export interface Job extends Briefing {
  readonly name: string;
  readonly subtask: boolean;
  readonly tools: readonly string[];
}

/** A target of the table, or any other command line. */
export type Destination = Target | { readonly id?: never; readonly line: string };

export function destinationOf(to: string, targets: readonly Target[]): Destination {
  return targets.find(({ id }) => id === to) ?? { line: to };
}

export function labelOf(destination: Destination): string {
  return destination.id ?? destination.line;
}

/** Any other command line is known by the name that its agent gives over ACP. An unknown agent is not assumed safe. */
export function modesAreAgents(destination: Destination, targets: readonly Target[], ownName?: string): boolean {
  const id = destination.id ?? String(ownName).toLowerCase();
  return targets.some((target) => target.id === id && target.modesAreAgents);
}

export function plainJob(prompt: string, { agent, model }: Overrides): Job {
  return { name: "", prompt, agent: agent ?? null, model: model ?? null, system: null, subtask: false, tools: [] };
}

/** The command that a job comes from. */
interface JobSource {
  readonly host: string | null;
  /** Whether its host names models as `provider/id`. */
  readonly namesProviders: boolean;
  /** Whether it is an event, for which `--agent` picks among the subscribers. */
  readonly isEvent: boolean;
}

function modelFor({ id, providers = [] }: Target, model: string, source: JobSource): string | null {
  if (source.host === id) return model;
  // Only a model that is named by its maker's own id can be known to another agent.
  const [, provider = "", name = null] = source.namesProviders ? /^([^/]+)\/([^#]+)/.exec(model) ?? [] : [];
  return providers.includes(provider) ? name : null;
}

/** Leaves out of a job, with a warning, what means nothing to the target. What the user named outright goes through. */
function fit(
  job: Job,
  target: Target,
  source: JobSource,
  overrides: Overrides,
  warn: (message: string) => void,
): Job {
  const leaveOut = (what: string): null => (warn(`${what} means nothing to ${target.id}, and is left out`), null);
  const isOwn = source.host === target.id;
  const keepsAgent = target.takesAgent && (isOwn || (overrides.agent !== undefined && !source.isEvent));
  const isKnown = isOwn && target.knowsOwnAgents;
  if (job.tools.length && !isKnown) {
    warn(`${target.id} cannot hold the agent "${job.agent}" to its list of tools, which is left out`);
  }
  return {
    ...job,
    // A target of the table is told neither of these.
    name: "",
    tools: [],
    agent: job.agent && (keepsAgent ? job.agent : leaveOut(`the agent "${job.agent}"`)),
    model: job.model &&
      (overrides.model ?? modelFor(target, job.model, source) ?? leaveOut(`the model "${job.model}"`)),
    system: job.system && !isKnown ? (target.takesSystem ? job.system : leaveOut("a system prompt")) : null,
  };
}

/** The runs that a result calls for: none for output, and one for each of Forge's deliveries. */
export function jobsOf(
  result: Result,
  destination: Destination,
  targets: readonly Target[],
  overrides: Overrides,
  warn: (message: string) => void,
): Job[] {
  if (result.type !== "prompt") return [];
  const { name, host, agent, model, subtask, prompt, deliveries } = result;
  const shares: readonly (Briefing & Pick<Delivery, "tools">)[] = deliveries?.length
    ? deliveries
    : [{ agent, model, prompt, system: null, tools: [] }];
  const jobs = shares.filter((share) => share.prompt).map((share) => ({ ...share, name, subtask }));
  const namesProviders = targets.some((target) => target.id === host && target.namesProviders);
  const source = { host, namesProviders, isEvent: result.event !== undefined };
  const target = destination.id === undefined ? null : destination;
  // Fitting takes the provider off a model, so it is what is left that must be safe.
  const fitted = target ? jobs.map((job) => fit(job, target, source, overrides, warn)) : jobs;
  return fitted.map((job) => ({ ...job, ...safeNames(job, overrides, target?.activeInAgent, warn) }));
}

/** Any other command line gets the routing in variables. One that is not set is empty, so that none is inherited. */
export function customLaunch(shell: string, line: string, job: Job, systemFile: string): Launch {
  const { name, agent, model, subtask, tools, system } = job;
  const fits = fitsArgument(system ?? "");
  if (!fits && /\bSLASH_SYSTEM\b/.test(line)) {
    throw new Failure(
      "the system prompt is over the limit of 40,000 characters for SLASH_SYSTEM, or has a NUL; use SLASH_SYSTEM_FILE",
    );
  }
  return {
    argv: [shell, "-c", line],
    env: {
      SLASH_COMMAND: name,
      SLASH_AGENT: agent ?? "",
      SLASH_MODEL: model ?? "",
      SLASH_SUBTASK: String(subtask),
      SLASH_TOOLS: tools.join(","),
      SLASH_SYSTEM: system && fits ? system : "",
      SLASH_SYSTEM_FILE: system ? systemFile : "",
    },
  };
}

/** A launch as one would type it. */
export function commandLine({ argv, env = {} }: Launch, destination: Destination): string {
  const variables = Object.entries(env).flatMap(([name, value]) => value ? `${name}=${shellQuote(value)}` : []);
  return [...variables, ...destination.id === undefined ? [destination.line] : argv.map(shellQuote)].join(" ");
}
