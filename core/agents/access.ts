import { isInside } from "../base/paths.ts";
import { type Asking, inspect, isTrusted, warn } from "../base/questions.ts";
import { FOR_AGENT, type Result } from "../model/result.ts";
import type { Access } from "../model/target.ts";

export const NO_ACCESS: Access = { allowedTools: [], skillFolders: [] };

/** The paths by which an agent may reach a folder. None if it lies in the current folder, which every agent can read. */
function* pathsIfOutside(folder: string, cwd: string): Asking<string[]> {
  const target = yield* inspect(folder);
  if (!target) return [];
  return [...new Set([folder, target.real])].filter((path) => !isInside(cwd, path));
}

/** What a command may grant its agent. What an untrusted project asks for is left out with a warning. */
export function* grantedAccess(result: Result, cwd: string): Asking<Access> {
  const needs = result[FOR_AGENT];
  if (!needs) return NO_ACCESS;
  const { allowedTools, trustScope } = needs;
  const skillFolders = needs.skillFolder ? yield* pathsIfOutside(needs.skillFolder, cwd) : [];
  if (!allowedTools.length && !skillFolders.length) return NO_ACCESS;
  if (trustScope.kind === "user" || (yield* isTrusted(trustScope.owner))) return { allowedTools, skillFolders };

  const reason = `since ${trustScope.owner} is not trusted; run \`slash trust\` or pass --trust`;
  if (allowedTools.length) yield* warn(`the allowed-tools of /${result.name} are left out, ${reason}`);
  if (skillFolders.length) yield* warn(`the agent is not given the folder of /${result.name}, ${reason}`);
  return NO_ACCESS;
}
