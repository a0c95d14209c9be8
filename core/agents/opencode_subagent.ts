import type { Start } from "../world.ts";

const VARIABLE = "OPENCODE_CONFIG_CONTENT";

/**
 * The variables that let a subagent lead a session of OpenCode's, which would else put its all-powerful `build` in its
 * place. Definitions merge, so the agent keeps its prompt and its permissions.
 */
export function asPrimary(agent: string, inherited?: Start["env"]): Record<string, string> {
  try {
    const config = JSON.parse(inherited?.(VARIABLE) || "{}");
    const key = config.agents?.[agent] ? "agents" : "agent";
    const agents = { ...config[key], [agent]: { ...config[key]?.[agent], mode: "all" } };
    return { [VARIABLE]: JSON.stringify({ ...config, [key]: agents }) };
  } catch {
    // The user's own value is more than plain JSON, and must stay. OpenCode then says that it refuses the agent.
    return {};
  }
}
