// OpenCode has no options for these settings, so slash adds them to its variables.
import { inheritedVariable } from "../../agents/program_arguments.ts";
import { Failure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import type { LaunchContext } from "../../model/target.ts";
import { contentVariable, type Edition } from "./edition.ts";

/** The JSON in the variable that holds a whole configuration. */
interface InlineConfiguration {
  readonly command?: Readonly<Record<string, object>>;
  readonly agent?: Readonly<Record<string, object>>;
  readonly agents?: Readonly<Record<string, object>>;
}

/** The user's own configuration, or null where that is more than plain JSON. */
export function inheritedConfiguration(edition: Edition, launchContext: LaunchContext): InlineConfiguration | null {
  try {
    return JSON.parse(inheritedVariable(contentVariable(edition), launchContext) || "{}");
  } catch {
    return null;
  }
}

/** The user's own configuration, for slash to add to. `consequence` says what goes wrong if slash cannot. */
export function requireConfiguration(
  edition: Edition,
  launchContext: LaunchContext,
  consequence: string,
): InlineConfiguration {
  const config = inheritedConfiguration(edition, launchContext);
  if (config) return config;
  throw new Failure(`${contentVariable(edition)} is not plain JSON, so slash cannot add to it, and ${consequence}`);
}

export function withAgentSettings(config: InlineConfiguration, agent: string, settings: object): InlineConfiguration {
  const key = config.agents?.[agent] ? "agents" : "agent";
  return { ...config, [key]: { ...config[key], [agent]: { ...config[key]?.[agent], ...settings } } };
}

export function asVariables(config: object, edition: Edition): Record<string, string> {
  return { [contentVariable(edition)]: JSON.stringify(config) };
}

/**
 * The variables that let a subagent lead a session, which would else go to the all-powerful default agent. Definitions
 * merge, so the agent keeps its prompt and its permissions.
 */
export function asPrimary(agent: string, edition: Edition, launchContext: LaunchContext): Record<string, string> {
  const consequence = `${edition.title} would run "${edition.primaryAgents[0]}" in place of "${agent}"`;
  const config = requireConfiguration(edition, launchContext, consequence);
  return asVariables(withAgentSettings(config, agent, { mode: "all" }), edition);
}

function inheritedPermissions(variable: string, launchContext: LaunchContext): Record<string, unknown> {
  try {
    return { ...JSON.parse(inheritedVariable(variable, launchContext) || "{}") };
  } catch {
    throw new Failure(`${variable} is not JSON, so slash cannot add the skill's folder to it`);
  }
}

/** The variables that let version 1 into folders outside the project, which a headless run would be refused. */
export function allowingFolders(
  folders: readonly string[],
  { prefix }: Edition,
  launchContext: LaunchContext,
): Record<string, string> {
  if (!folders.length) return {};
  const variable = `${prefix}_PERMISSION`;
  const permissions = inheritedPermissions(variable, launchContext);
  const own = permissions.external_directory;
  const rules: Record<string, unknown> = isRecord(own) ? { ...own } : {};
  if (typeof own === "string") rules["*"] = own;
  for (const folder of folders) rules[`${folder}/*`] = "allow";
  return { [variable]: JSON.stringify({ ...permissions, external_directory: rules }) };
}
