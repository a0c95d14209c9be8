import { asFailure } from "../../base/failure.ts";
import { type Asking, lazy } from "../../base/questions.ts";
import { RULES } from "../../check/rules/mod.ts";
import { runOnFailure } from "../../check/run_rules.ts";
import type { Subscriber } from "../../model/command.ts";
import { type Finding, findingsOf } from "../../model/finding.ts";
import type { HostLint } from "../../model/host.ts";
import type { FoundDefinition } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { FORGE_RULES } from "./rules/mod.ts";
import { subscriberOf, subscriptionsOf, workflowOf } from "./subscribers.ts";

// Listing the rules must not load Handlebars.
const handlebars = lazy(() => import("../../template/handlebars/compile.ts"));

const SAMPLE_EVENT = { name: "name", value: "value", id: "", timestamp: "" };

function* checkSubscriber({ prompt, system, partials, variables }: Subscriber): Asking<Finding[]> {
  const { compileHandlebars } = yield* handlebars();
  let findings: Finding[] = [];
  try {
    const userPrompt = prompt && (yield* compileHandlebars(prompt, partials));
    const systemPrompt = system && (yield* compileHandlebars(system, partials));
    const context = { userPrompt, systemPrompt };
    findings = FORGE_RULES.flatMap((rule) => findingsOf(rule, rule.checkSubscriber?.(context) ?? []));
    // Some faults, such as an unknown variable, show only on rendering. A missing partial has been reported already.
    if (userPrompt && !userPrompt.missingPartials.length) userPrompt.render({ ...variables, event: SAMPLE_EVENT });
    return findings;
  } catch (error) {
    return findings.concat(runOnFailure(RULES, asFailure(error)));
  }
}

/** Runs Forge's own rules, which check that commands and subscriptions match and that subscribers' templates render. */
function* checkEvents(
  checked: readonly FoundDefinition[],
  all: readonly FoundDefinition[],
  workspace: Workspace,
): Asking<Finding[]> {
  const [first] = checked;
  if (!first) return [];
  const workflow = yield* workflowOf(first.trustScope, workspace);
  const commandNames = all.concat(checked).map(({ definition }) => definition.name);
  const context = { workflow, checked, commandNames };
  const findings = FORGE_RULES.map((rule) => findingsOf(rule, rule.checkWorkflow?.(context) ?? []));

  for (const agent of workflow.agents) {
    if (!subscriptionsOf(agent).some((event) => commandNames.includes(event))) continue;
    const subscriber = yield* subscriberOf(agent, workflow, workspace);
    findings.push(yield* checkSubscriber(subscriber));
  }
  return findings.flat();
}

export const forgeLint: HostLint = { rules: FORGE_RULES, checkTogether: checkEvents };
