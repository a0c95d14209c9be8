import { exampleWorkflow, type ForgeRule } from "../rule.ts";
import { ADD_THE_PARTIAL } from "./missing_partial.ts";

/** The names of the partials that come with Forge, which are in no folder. */
const BUILT_IN_PARTIAL = /^(system-prompt-|partial-|forge-)/;
const EXAMPLE = exampleWorkflow("subscribe: [audit]", 'system_prompt: "{{> risks.hbs}}"');

export const missingSystemPartial: ForgeRule = {
  id: "missing-system-partial",
  severity: "warning",
  doc: {
    summary: "a missing partial of a Forge system prompt, other than Forge's built-in ones",
    why: "The agent cannot be given its system prompt. This is only a warning, because the command's own " +
      "prompt still renders.",
    faulty: { "forge.yaml": EXAMPLE },
    fixed: { "forge.yaml": `templates: templates\n${EXAMPLE}`, "templates/risks.hbs": "List the risks." },
  },
  checkSubscriber({ systemPrompt }) {
    const missing = (systemPrompt?.missingPartials ?? []).filter(({ partial }) => !BUILT_IN_PARTIAL.test(partial));
    return missing.map(({ at, reason }) => ({ at: at!, message: reason, fix: ADD_THE_PARTIAL }));
  },
};
