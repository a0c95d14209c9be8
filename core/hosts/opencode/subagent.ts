import { Failure } from "../../base/failure.ts";
import type { Environment } from "../../workspace/workspace.ts";

const VARIABLE = "OPENCODE_CONFIG_CONTENT";

interface Configuration {
  readonly agent?: Readonly<Record<string, object>>;
  readonly agents?: Readonly<Record<string, object>>;
}

/** The user's own value, or null where that is more than plain JSON. */
function inheritedConfiguration(inherited?: Environment["env"]): Configuration | null {
  try {
    return JSON.parse(inherited?.(VARIABLE) || "{}");
  } catch {
    return null;
  }
}

export function hasPlainConfiguration(inherited?: Environment["env"]): boolean {
  return inheritedConfiguration(inherited) !== null;
}

/**
 * The variables that let a subagent lead a session of OpenCode's, which would else put its all-powerful `build` in its
 * place. Definitions merge, so the agent keeps its prompt and its permissions.
 */
export function asPrimary(agent: string, inherited?: Environment["env"]): Record<string, string> {
  const config = inheritedConfiguration(inherited);
  if (!config) {
    throw new Failure(
      `${VARIABLE} is not plain JSON, so slash cannot add to it, and OpenCode would run "build" in place of "${agent}"`,
    );
  }
  const key = config.agents?.[agent] ? "agents" : "agent";
  const agents = { ...config[key], [agent]: { ...config[key]?.[agent], mode: "all" } };
  return { [VARIABLE]: JSON.stringify({ ...config, [key]: agents }) };
}
