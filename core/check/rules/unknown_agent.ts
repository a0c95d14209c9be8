import { locate } from "../../formats/fields.ts";
import type { Rule } from "../rule.ts";

export const unknownAgent: Rule = {
  id: "unknown-agent",
  severity: "warning",
  doc: {
    summary: "an agent that is not built in, and that no file defines",
    why: "The host cannot hand the prompt to that agent. This is only a warning, because a plugin may add the " +
      "agent.",
    faulty: { ".opencode/commands/review.md": "---\nagent: paln\n---\nReview the change.\n" },
    fixed: { ".opencode/commands/review.md": "---\nagent: plan\n---\nReview the change.\n" },
  },
  *checkCommand({ entry: { definition: { fields } }, command: { agent }, findAgent }) {
    if (!fields || !agent || !findAgent) return [];
    if (yield* findAgent(agent)) return [];
    return [{
      at: locate(fields, "agent"),
      message: `no file defines the agent "${agent}"`,
      fix: "correct the name or define the agent, unless a plugin adds it",
    }];
  },
};
