import { Failure, usageError } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { shellQuote } from "../base/text.ts";
import type { Launch, LaunchContext, Target } from "../model/target.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Destination, isKnownTarget, type NamedTarget } from "./destination.ts";
import { type Job, plainJob } from "./jobs.ts";
import { fitsArgument, longestArgument } from "./program_arguments.ts";

/** How slash talks to an agent. A headless agent is given one prompt on stdin, and prints its answer. */
export type LaunchMode = "acp" | "headless" | "interactive";

/** The files that hold a job's texts while its agent runs. */
export type JobFiles = Pick<LaunchContext, "systemFile" | "promptFile">;

/** What a dry run calls the files, which it does not write. */
export const DRY_RUN_FILES: JobFiles = { systemFile: "SYSTEM.md", promptFile: "PROMPT.md" };

/** How to start a known target for a job. */
export function* targetLaunch(
  target: NamedTarget,
  job: Job,
  mode: LaunchMode,
  launchContext: LaunchContext,
): Asking<Launch> {
  const launcher = mode === "acp" ? target.acp?.launch : target[mode];
  if (!launcher) {
    throw usageError(`${target.id} does not speak ACP, so it takes single prompts only: slash --to ${target.id} NAME`);
  }
  const launching = launcher(job, launchContext);
  const launch = "argv" in launching ? launching : yield* launching;
  return { ...launch, argv: [...launch.argv, ...target.extraArguments ?? []] };
}

/** Whether any of these settings changes how a target's process for ACP is started. */
export function* takenAtStart(target: Target, settings: Partial<Job>, workspace: Workspace): Asking<boolean> {
  const launchContext = { workspace, ...DRY_RUN_FILES, isDryRun: true };
  const plain = yield* targetLaunch(target, plainJob("", {}), "acp", launchContext);
  const changed = yield* targetLaunch(target, { ...plainJob("", {}), ...settings }, "acp", launchContext);
  return formatLaunch(plain, target) !== formatLaunch(changed, target);
}

/**
 * How to start a custom command line, which is told about the job in environment variables. A variable that has no
 * value is set to the empty string, so that it is not inherited from an outer call of slash.
 */
export function customLaunch(shell: string, line: string, job: Job, { systemFile, workspace }: LaunchContext): Launch {
  const { name, agent, model, subtask, tools, allowedTools, skillFolders, system } = job;
  const systemFits = fitsArgument(system ?? "", workspace.os);
  if (!systemFits && /\bSLASH_SYSTEM\b/.test(line)) {
    const limit = longestArgument(workspace.os).toLocaleString("en-US");
    throw new Failure(
      `the system prompt is over the limit of ${limit} characters for SLASH_SYSTEM, or has a NUL; use SLASH_SYSTEM_FILE`,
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
      SLASH_ALLOWED_TOOLS: allowedTools.join(","),
      SLASH_SKILL_DIR: skillFolders[0] ?? "",
      SLASH_SYSTEM: system && systemFits ? system : "",
      SLASH_SYSTEM_FILE: system ? systemFile : "",
    },
  };
}

/** The same for `-i`. A line that reads `SLASH_PROMPT_FILE` keeps the terminal as its stdin. Any other is piped the prompt. */
export function customInterface(shell: string, line: string, job: Job, launchContext: LaunchContext): Launch {
  const launch = customLaunch(shell, line, job, launchContext);
  return {
    ...launch,
    env: { ...launch.env, SLASH_PROMPT_FILE: launchContext.promptFile },
    input: /\bSLASH_PROMPT_FILE\b/.test(line) ? undefined : job.prompt,
  };
}

/** Formats a launch as one would type it in a shell, for `--dry-run`. */
export function formatLaunch({ argv, env = {} }: Launch, destination: Destination): string {
  const assignments: string[] = [];
  for (const [name, value] of Object.entries(env)) {
    if (value) assignments.push(`${name}=${shellQuote(value)}`);
  }
  const command = isKnownTarget(destination) ? argv.map(shellQuote).join(" ") : destination.line;
  return [...assignments, command].join(" ");
}
