import type { Result } from "../model/result.ts";
import type { Overrides } from "../model/routing.ts";
import type { Access, Target } from "../model/target.ts";
import { type Job, jobsOf } from "./jobs.ts";

/** The name of the program that a line starts, past any variables that the line sets for it. */
const PROGRAM = /^\s*(?:\w+=\S*\s+)*(?:\S*\/)?([\w-]+)(?:\s|$)/;

/** What a named target is given, each with the variables and options by which a command line takes care of it itself. */
const SETTINGS: readonly { name: string; isSet: (job: Job) => unknown; handledBy: RegExp }[] = [
  { name: "agent", isSet: (job) => job.agent, handledBy: /SLASH_AGENT|\s--agent\b/ },
  { name: "model", isSet: (job) => job.model, handledBy: /SLASH_MODEL|\s(-m|--model)\b/ },
  { name: "system prompt", isSet: (job) => job.system, handledBy: /SLASH_SYSTEM|\s(-s\b|--system)/ },
  { name: "allowed-tools", isSet: (job) => job.allowedTools.length, handledBy: /SLASH_ALLOWED_TOOLS|\s--allowed/ },
  { name: "skill folder", isSet: (job) => job.skillFolders.length, handledBy: /SLASH_SKILL_DIR/ },
];

/** The warning for a command line that starts a known target's program, and loses what naming that target would pass. */
export function droppedRouting(
  line: string,
  result: Result,
  targets: readonly Target[],
  overrides: Overrides,
  access: Access,
): string | null {
  const program = PROGRAM.exec(line)?.[1];
  const target = targets.find(({ id }) => id === program);
  if (!target) return null;
  const jobs = jobsOf(result, target, targets, overrides, () => {}, access);
  const dropped = SETTINGS.filter(({ isSet, handledBy }) => jobs.some(isSet) && !handledBy.test(line));
  if (!dropped.length) return null;
  const names = dropped.map(({ name }) => name).join(" and ");
  return `this command line drops the command's ${names}; use --to ${target.id}, and add each word with --to-arg`;
}
