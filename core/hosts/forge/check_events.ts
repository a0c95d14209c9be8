import { asFailure } from "../../base/failure.ts";
import { didYouMean } from "../../base/nearest.ts";
import type { Asking } from "../../base/questions.ts";
import { locate } from "../../formats/fields.ts";
import type { Subscriber } from "../../model/command.ts";
import { type Finding, findingOf } from "../../model/finding.ts";
import type { FoundDefinition } from "../../model/place.ts";
import { compileHandlebars } from "../../template/handlebars/compile.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { subscriberOf, subscriptionsOf, type Workflow, workflowOf } from "./subscribers.ts";

const OWN_EVENT = /(^|\/)user_task_(init|update)$/;
const OWN_PARTIAL = /^(system-prompt-|partial-|forge-)/;

function* checkSubscriber({ prompt, system, partials, variables }: Subscriber): Asking<Finding[]> {
  const findings: Finding[] = [];
  const fix = 'put that file in the folder that "templates" names';
  try {
    const [user, other] = [
      prompt && (yield* compileHandlebars(prompt, partials)),
      system && (yield* compileHandlebars(system, partials)),
    ];
    for (const { at, reason } of user?.missingPartials ?? []) {
      findings.push({ rule: "missing-partial", at: at!, message: reason, fix });
    }
    for (const { at, reason, partial } of other?.missingPartials ?? []) {
      if (!OWN_PARTIAL.test(partial)) findings.push({ rule: "missing-system-partial", at: at!, message: reason, fix });
    }
    if (!user?.missingPartials.length) {
      user?.render({ ...variables, event: { name: "name", value: "value", id: "", timestamp: "" } });
    }
  } catch (error) {
    findings.push(findingOf(asFailure(error)));
  }
  return findings;
}

function unusedSubscriptions({ agents }: Workflow, names: readonly string[]): Finding[] {
  // Agents with this tool send events of their own.
  if (agents.some(({ fields }) => /event_dispatch/.test(String(fields.values.tools)))) return [];
  const known = new Set(names);
  return agents.flatMap((agent) =>
    subscriptionsOf(agent).flatMap((event, index): Finding[] =>
      known.has(event) || OWN_EVENT.test(event) || agent.fields.file.trustScope.kind === "user" ? [] : [{
        rule: "unused-subscription",
        at: locate(agent.fields, "subscribe", index),
        message: `no command sends "${event}"${didYouMean(event, names)}`,
        fix: "add that command, or remove the subscription",
      }]
    )
  );
}

/** Checks that commands and subscriptions meet, and that the subscribers' templates render. */
export function* checkEvents(
  entries: readonly FoundDefinition[],
  all: readonly FoundDefinition[],
  workspace: Workspace,
): Asking<Finding[]> {
  const [first] = entries;
  if (!first) return [];
  const workflow = yield* workflowOf(first.trustScope, workspace);
  const subscribed = new Set(workflow.agents.flatMap(subscriptionsOf));
  const names = all.concat(entries).map(({ definition }) => definition.name);
  const found = [unusedSubscriptions(workflow, names)];
  for (const { definition: { name, fields, header } } of entries) {
    // Later releases, known by `prompt` or by Markdown, give every command to an agent of their own.
    const isLater = header !== undefined || fields?.values.prompt !== undefined;
    if (!fields || subscribed.has(name) || isLater) continue;
    const fix = `add "${name}" to an agent's "subscribe"`;
    found.push([{ rule: "no-subscriber", at: locate(fields), message: `no agent subscribes to "${name}"`, fix }]);
  }
  for (
    const agent of workflow.agents.filter((agent) => subscriptionsOf(agent).some((event) => names.includes(event)))
  ) {
    found.push(yield* checkSubscriber(yield* subscriberOf(agent, workflow, workspace)));
  }
  return found.flat();
}
