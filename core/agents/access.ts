import { isInside } from "../base/paths.ts";
import { type Asking, inspect, isUsersOrTrusted, warn } from "../base/questions.ts";
import { DEFINED_IN, type Delivery, FOR_AGENT, type Result } from "../model/result.ts";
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
  if (yield* isUsersOrTrusted(trustScope)) return { allowedTools, skillFolders };

  const reason = `since ${trustScope.owner} is not trusted; run \`slash trust\` or pass --trust`;
  if (allowedTools.length) yield* warn(`the allowed-tools of /${result.name} are left out, ${reason}`);
  if (skillFolders.length) yield* warn(`the agent is not given the folder of /${result.name}, ${reason}`);
  return NO_ACCESS;
}

/**
 * Removes, with a warning, the lists of tools that come from an untrusted project. A custom command line may let its
 * agent use the tools in `SLASH_TOOLS` without asking.
 */
export function* withoutUntrustedTools(result: Result): Asking<Result> {
  if (result.type !== "prompt" || !result.deliveries) return result;
  const deliveries: Delivery[] = [];
  for (const delivery of result.deliveries) {
    const trustScope = delivery[DEFINED_IN];
    const isLeftOut = delivery.tools.length > 0 && !(yield* isUsersOrTrusted(trustScope));
    if (isLeftOut) {
      yield* warn(`the tools of the agent "${delivery.agent}" are left out, since ${trustScope.owner} is not trusted`);
    }
    deliveries.push(isLeftOut ? { ...delivery, tools: [] } : delivery);
  }
  return { ...result, deliveries };
}
