import { dirname, join } from "node:path";
import { makeScratch } from "../../../adapters/fs/scratch.ts";
import { hasTerminal, runInForeground } from "../../../adapters/process/foreground.ts";
import { programPath } from "../../../adapters/process/programs.ts";
import { type Destination, destinationOf } from "../../../core/agents/destination.ts";
import type { Job } from "../../../core/agents/jobs.ts";
import { Failure, usageError } from "../../../core/base/failure.ts";
import type { Options } from "../../../core/cli/parse/options.ts";
import { HOSTS } from "../../../core/hosts/mod.ts";
import { TARGETS } from "../../../core/hosts/targets.ts";
import { MAIN_CONVERSATION } from "../../../core/model/code/plugin_protocol.ts";
import type { Result } from "../../../core/model/result.ts";
import { type Context, requireNoWarnings } from "../context.ts";
import type { Resolved } from "../resolve_command.ts";
import { type AgentCall, printRuns } from "./hand_over.ts";
import { describeLaunch, environmentOf, jobsToStart, launchOf } from "./start_agent.ts";

function hostOf(resolved: Resolved): string | undefined {
  if (resolved.kind === "file") return resolved.entry.host.id;
  return resolved.kind === "code" ? resolved.command.file.host : undefined;
}

/** The agent that `-i` opens. A call that cannot open one is refused here, before any of the command's blocks runs. */
export function chooseInterface(resolved: Resolved, options: Options): Destination {
  const ids = TARGETS.filter(({ interactive }) => interactive).map(({ id }) => id);
  const advice = `name one of ${ids.join(", ")} with --to`;
  const to = options.to ?? hostOf(resolved);
  if (!to) throw usageError(`a built-in command has no agent of its own to open; ${advice}`);
  const isCustom = options.to && !TARGETS.some(({ id }) => id === to);
  if (!isCustom && !ids.includes(to)) {
    throw usageError(`${to} has no interface that slash can open with a first message; ${advice}`);
  }
  const destination = destinationOf(to, TARGETS, HOSTS, options["to-arg"]);
  if (options["dry-run"]) return destination;
  if (options.json) throw usageError("-i leaves the terminal to the agent, so --json goes with it only in a dry run");
  if (!hasTerminal()) throw usageError("-i needs a terminal; without -i, --to prints the agent's answer");
  return destination;
}

function onlyJob(jobs: readonly Job[], { name }: Result): Job {
  const [job, ...others] = jobs;
  if (!job) throw new Failure(`/${name} gave an empty prompt, so there is no first message to send`);
  if (others.length) throw usageError(`/${name} goes to ${jobs.length} agents, and -i opens one; pick it with --agent`);
  return job;
}

/** Opens the interface for a job, and gives the agent's exit status. */
async function runInterface(destination: Destination, job: Job, context: Context): Promise<number> {
  const scratch = makeScratch();
  try {
    const files = { promptFile: join(scratch.path, "prompt.md"), systemFile: join(scratch.path, "system.md") };
    const launch = await launchOf(destination, job, "interactive", files, context);
    requireNoWarnings(context);
    const texts = { [files.promptFile]: job.prompt, [files.systemFile]: job.system ?? "", ...launch.files };
    for (const [path, text] of Object.entries(texts)) {
      Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.writeTextFileSync(path, text);
    }

    const [program, ...args] = launch.argv;
    const env = environmentOf(launch, context);
    return await runInForeground([programPath(program!), ...args], { env, input: launch.input });
  } finally {
    scratch.remove();
  }
}

/** Opens an agent's own interface with a result's prompt as its first message, and gives the agent's exit status. */
export async function openInterface(result: Result, call: AgentCall, context: Context): Promise<number> {
  const { destination, json, events } = call;
  const job = onlyJob(await jobsToStart(result, destination, context), result);
  if (context.dryRun) {
    const commandLine = await describeLaunch(destination, job, "interactive", context);
    requireNoWarnings(context);
    printRuns(result, [{ commandLine }], json, context);
    return 0;
  }

  let status = 0;
  // Mods may rewrite the first message. They see neither its answer nor any later turn, so there is no reply to give.
  async function send(prompt: string): Promise<null> {
    const chosen = context.conversations?.modelOf?.(MAIN_CONVERSATION);
    status = await runInterface(destination, { ...job, ...chosen, prompt }, context);
    return null;
  }
  await events.takeTurns(job.prompt, send, context);
  return status;
}
