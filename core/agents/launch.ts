import { Failure, usageError } from "../base/failure.ts";
import { shellQuote } from "../base/text.ts";
import type { Launch, LaunchContext, Target } from "../model/target.ts";
import { type Destination, isKnownTarget } from "./destination.ts";
import type { Job } from "./jobs.ts";
import { fitsArgument } from "./program_arguments.ts";

/** How slash talks to an agent. A headless agent is given one prompt on stdin, and prints its answer. */
export type LaunchMode = "acp" | "headless";

/** How to start a known target for a job. */
export function targetLaunch(target: Target, job: Job, mode: LaunchMode, launchContext: LaunchContext): Launch {
  const launch = target[mode]?.(job, launchContext);
  if (launch) return launch;
  throw usageError(`${target.id} does not speak ACP, so it takes single prompts only: slash --to ${target.id} NAME`);
}

/**
 * How to start a custom command line, which is told about the job in environment variables. A variable that has no
 * value is set to the empty string, so that it is not inherited from an outer call of slash.
 */
export function customLaunch(shell: string, line: string, job: Job, systemFile: string): Launch {
  const { name, agent, model, subtask, tools, allowedTools, skillFolders, system } = job;
  const systemFits = fitsArgument(system ?? "");
  if (!systemFits && /\bSLASH_SYSTEM\b/.test(line)) {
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
      SLASH_ALLOWED_TOOLS: allowedTools.join(","),
      SLASH_SKILL_DIR: skillFolders[0] ?? "",
      SLASH_SYSTEM: system && systemFits ? system : "",
      SLASH_SYSTEM_FILE: system ? systemFile : "",
    },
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
