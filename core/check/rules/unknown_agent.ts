import { locate } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

/**
 * Finds a command that names an agent which is not built in, and which no file defines.
 *
 * The host cannot hand the prompt to that agent. This is only a warning, because a plugin may add the agent.
 */
export const unknownAgent: Rule = {
  id: "unknown-agent",
  severity: "warning",
  *checkCommand({ entry: { host, definition: { fields } }, command: { agent }, agents }) {
    if (!fields || !agent || !host.agent) return [];
    if (yield* agents.has(host, agent)) return [];
    return [{
      at: locate(fields, "agent"),
      message: `no file defines the agent "${agent}"`,
      fix: "correct the name or define the agent, unless a plugin adds it",
    }];
  },
};
