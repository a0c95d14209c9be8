import type { ForgeRule } from "../rule.ts";
import { ADD_THE_PARTIAL } from "./missing_partial.ts";

/** The names of the partials that come with Forge, which are in no folder. */
const BUILT_IN_PARTIAL = /^(system-prompt-|partial-|forge-)/;

/**
 * Finds a partial that a subscriber's system prompt includes, and that neither exists nor comes with Forge.
 *
 * The agent cannot be given its system prompt. This is only a warning, because the command's own prompt still renders.
 */
export const missingSystemPartial: ForgeRule = {
  id: "missing-system-partial",
  severity: "warning",
  checkSubscriber({ systemPrompt }) {
    const missing = (systemPrompt?.missingPartials ?? []).filter(({ partial }) => !BUILT_IN_PARTIAL.test(partial));
    return missing.map(({ at, reason }) => ({ at: at!, message: reason, fix: ADD_THE_PARTIAL }));
  },
};
