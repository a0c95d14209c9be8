// OpenCode has no options for these settings, so slash adds them to its variables.
import { Failure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import type { LaunchContext } from "../../model/target.ts";
import type { Environment } from "../../workspace/workspace.ts";

const CONFIGURATION_VARIABLE = "OPENCODE_CONFIG_CONTENT";
const PERMISSION_VARIABLE = "OPENCODE_PERMISSION";

export type Variables = Environment["env"];

interface Configuration {
  readonly command?: Readonly<Record<string, object>>;
  readonly agent?: Readonly<Record<string, object>>;
  readonly agents?: Readonly<Record<string, object>>;
}

/** The user's own value, or null where that is more than plain JSON. */
function inheritedConfiguration(inherited: Variables): Configuration | null {
  try {
    return JSON.parse(inherited(CONFIGURATION_VARIABLE) || "{}");
  } catch {
    return null;
  }
}

/** The user's own value, for slash to add to. `consequence` says what goes wrong if slash cannot. */
export function requireConfiguration(inherited: Variables, consequence: string): Configuration {
  const config = inheritedConfiguration(inherited);
  if (config) return config;
  throw new Failure(`${CONFIGURATION_VARIABLE} is not plain JSON, so slash cannot add to it, and ${consequence}`);
}

export function withAgentSettings(config: Configuration, agent: string, settings: object): Configuration {
  const key = config.agents?.[agent] ? "agents" : "agent";
  return { ...config, [key]: { ...config[key], [agent]: { ...config[key]?.[agent], ...settings } } };
}

export function asVariables(config: object): Record<string, string> {
  return { [CONFIGURATION_VARIABLE]: JSON.stringify(config) };
}

/** The user's variables, to which slash adds its own settings. */
export function inheritedVariables({ workspace, isDryRun }: LaunchContext): Variables {
  return isDryRun ? () => undefined : workspace.env;
}

export function hasPlainConfiguration(inherited: Variables): boolean {
  return inheritedConfiguration(inherited) !== null;
}

/**
 * The variables that let a subagent lead a session of OpenCode's, which would else put its all-powerful `build` in its
 * place. Definitions merge, so the agent keeps its prompt and its permissions.
 */
export function asPrimary(agent: string, inherited: Variables): Record<string, string> {
  const config = requireConfiguration(inherited, `OpenCode would run "build" in place of "${agent}"`);
  return asVariables(withAgentSettings(config, agent, { mode: "all" }));
}

function inheritedPermissions(inherited: Variables): Record<string, unknown> {
  try {
    return { ...JSON.parse(inherited(PERMISSION_VARIABLE) || "{}") };
  } catch {
    throw new Failure(`${PERMISSION_VARIABLE} is not JSON, so slash cannot add the skill's folder to it`);
  }
}

/** The variables that let OpenCode 1 into folders outside the project, which a headless run would be refused. */
export function allowingFolders(folders: readonly string[], inherited: Variables): Record<string, string> {
  if (!folders.length) return {};
  const permissions = inheritedPermissions(inherited);
  const own = permissions.external_directory;
  const rules: Record<string, unknown> = isRecord(own) ? { ...own } : {};
  if (typeof own === "string") rules["*"] = own;
  for (const folder of folders) rules[`${folder}/*`] = "allow";
  return { [PERMISSION_VARIABLE]: JSON.stringify({ ...permissions, external_directory: rules }) };
}
