import { didYouMean } from "../../../base/nearest.ts";
import { locate } from "../../../formats/fields.ts";
import { exampleWorkflow, type ForgeRule } from "../rule.ts";
import { type ForgeAgent, subscriptionsOf } from "../subscribers.ts";

/** The events that Forge itself sends. */
const BUILT_IN_EVENT = /(^|\/)user_task_(init|update)$/;

export const unusedSubscription: ForgeRule = {
  id: "unused-subscription",
  severity: "warning",
  doc: {
    summary: "a subscription that no command sends",
    why: "The agent is never called for it. Usually the name is misspelt, or the command was renamed.",
    faulty: { "forge.yaml": exampleWorkflow("subscribe: [audti]") },
    fixed: { "forge.yaml": exampleWorkflow("subscribe: [audit]") },
  },
  checkWorkflow({ workflow: { agents }, commandNames }) {
    if (agents.some(canSendAnyEvent)) return [];
    const sent = new Set(commandNames);
    const projectAgents = agents.filter(({ fields }) => fields.file.trustScope.kind !== "user");
    return projectAgents.flatMap((agent) =>
      subscriptionsOf(agent).flatMap((event, index) => {
        if (sent.has(event) || BUILT_IN_EVENT.test(event)) return [];
        return [{
          at: locate(agent.fields, "subscribe", index),
          message: `no command sends "${event}"${didYouMean(event, commandNames)}`,
          fix: "add that command, or remove the subscription",
        }];
      })
    );
  },
};

function canSendAnyEvent({ fields }: ForgeAgent): boolean {
  return String(fields.values.tools).includes("event_dispatch");
}
