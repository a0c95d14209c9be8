import { locate } from "../../../formats/fields.ts";
import type { Definition } from "../../../model/command.ts";
import { exampleWorkflow, type ForgeRule } from "../rule.ts";
import { subscriptionsOf } from "../subscribers.ts";

export const noSubscriber: ForgeRule = {
  id: "no-subscriber",
  severity: "warning",
  doc: {
    summary: "a command in `forge.yaml` that has no `prompt`, and that no agent gets",
    why: "Such a command only sends an event, so in Forge nothing happens when it is called.",
    faulty: { "forge.yaml": exampleWorkflow("subscribe: []") },
    fixed: { "forge.yaml": exampleWorkflow("subscribe: [audit]") },
  },
  checkWorkflow({ workflow, checked }) {
    const subscribed = new Set(workflow.agents.flatMap(subscriptionsOf));
    return checked.flatMap(({ definition }) => {
      const { name, fields } = definition;
      if (!fields || subscribed.has(name) || isForLaterRelease(definition)) return [];
      return [{
        at: locate(fields),
        message: `no agent subscribes to "${name}"`,
        fix: `add "${name}" to an agent's "subscribe"`,
      }];
    });
  },
};

/** Later releases of Forge need no subscriber. Their commands are Markdown files, or have a `prompt`. */
function isForLaterRelease({ header, fields }: Definition): boolean {
  return header !== undefined || fields?.values.prompt !== undefined;
}
