import type { RuleIdentity, Violation } from "../../model/finding.ts";
import type { FoundDefinition } from "../../model/place.ts";
import type { HandlebarsProgram } from "../../template/handlebars/compile.ts";
import type { Workflow } from "./subscribers.ts";

/** Forge's commands, and the agents that may subscribe to their events. */
interface WorkflowContext {
  readonly workflow: Workflow;
  /** The commands that are being checked. */
  readonly checked: readonly FoundDefinition[];
  /** The names of all of Forge's commands, which are also the names of their events. */
  readonly commandNames: readonly string[];
}

/** The compiled templates of an agent that subscribes to a command. */
interface SubscriberContext {
  readonly userPrompt: HandlebarsProgram | null;
  readonly systemPrompt: HandlebarsProgram | null;
}

/** A lint rule that only Forge has. */
export interface ForgeRule extends RuleIdentity {
  checkWorkflow?(context: WorkflowContext): Violation[];
  checkSubscriber?(context: SubscriberContext): Violation[];
}

/** The `forge.yaml` of a rule's example, with one command and one agent that has these lines. */
export function exampleWorkflow(...agentLines: readonly string[]): string {
  return ["commands:\n  - { name: audit, description: Audit }\nagents:\n  - id: security", ...agentLines].join(
    "\n    ",
  );
}
