import type { ForgeRule } from "../rule.ts";

export const ADD_THE_PARTIAL = 'put that file in the folder that "templates" names';

/**
 * Finds a partial, such as `{{> review.hbs}}`, that a subscriber's `user_prompt` includes and that does not exist.
 *
 * The prompt cannot be rendered, so a command that this agent subscribes to fails.
 */
export const missingPartial: ForgeRule = {
  id: "missing-partial",
  severity: "error",
  checkSubscriber({ userPrompt }) {
    const missing = userPrompt?.missingPartials ?? [];
    return missing.map(({ at, reason }) => ({ at: at!, message: reason, fix: ADD_THE_PARTIAL }));
  },
};
