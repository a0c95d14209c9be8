import { exampleWorkflow, type ForgeRule } from "../rule.ts";

export const ADD_THE_PARTIAL = 'put that file in the folder that "templates" names';
const EXAMPLE = exampleWorkflow("subscribe: [audit]", 'user_prompt: "{{> risks.hbs}}"');

export const missingPartial: ForgeRule = {
  id: "missing-partial",
  severity: "error",
  doc: {
    summary: "a partial that a Forge prompt needs, and that does not exist",
    why: "The prompt cannot be rendered, so a command that this agent subscribes to fails.",
    faulty: { "forge.yaml": EXAMPLE },
    fixed: { "forge.yaml": `templates: templates\n${EXAMPLE}`, "templates/risks.hbs": "List the risks." },
  },
  checkSubscriber({ userPrompt }) {
    const missing = userPrompt?.missingPartials ?? [];
    return missing.map(({ at, reason }) => ({ at: at!, message: reason, fix: ADD_THE_PARTIAL }));
  },
};
