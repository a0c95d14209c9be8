import type { ForgeRule } from "../rule.ts";

export const ADD_THE_PARTIAL = 'put that file in the folder that "templates" names';

export const missingPartial: ForgeRule = {
  id: "missing-partial",
  severity: "error",
  doc: {
    summary: "a partial that a Forge prompt needs, and that does not exist",
    why: "The prompt cannot be rendered, so a command that this agent subscribes to fails.",
    faulty: {
      "forge.yaml":
        'commands:\n  - { name: audit, description: Audit }\nagents:\n  - id: security\n    subscribe: [audit]\n    user_prompt: "{{> risks.hbs}}"',
    },
    fixed: {
      "forge.yaml":
        'templates: templates\ncommands:\n  - { name: audit, description: Audit }\nagents:\n  - id: security\n    subscribe: [audit]\n    user_prompt: "{{> risks.hbs}}"',
      "templates/risks.hbs": "List the risks.",
    },
  },
  checkSubscriber({ userPrompt }) {
    const missing = userPrompt?.missingPartials ?? [];
    return missing.map(({ at, reason }) => ({ at: at!, message: reason, fix: ADD_THE_PARTIAL }));
  },
};
