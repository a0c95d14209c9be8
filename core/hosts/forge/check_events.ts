import type { Asking } from "../../ask.ts";
import { readCatalog } from "../../catalog/catalog.ts";
import type { Entry } from "../../catalog/entry.ts";
import { type Finding, findingOf } from "../../check/finding.ts";
import type { Subscriber } from "../../command.ts";
import { asFailure } from "../../failure.ts";
import { locate } from "../../formats/fields.ts";
import { didYouMean } from "../../nearest.ts";
import { compileHandlebars } from "../../template/handlebars.ts";
import type { World } from "../../world.ts";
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
      known.has(event) || OWN_EVENT.test(event) || agent.fields.file.ground.scope === "user" ? [] : [{
        rule: "unused-subscription",
        at: locate(agent.fields, "subscribe", index),
        message: `no command sends "${event}"${didYouMean(event, names)}`,
        fix: "add that command, or remove the subscription",
      }]
    )
  );
}

/** Checks that commands and subscriptions meet, and that the subscribers' templates render. */
export function* checkEvents(entries: readonly Entry[], world: World): Asking<Finding[]> {
  const [first] = entries;
  if (!first) return [];
  const workflow = yield* workflowOf(first.ground, world);
  const subscribed = new Set(workflow.agents.flatMap(subscriptionsOf));
  const names = (yield* readCatalog([first.host], world)).entries.concat(entries).map(({ definition }) =>
    definition.name
  );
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
    found.push(yield* checkSubscriber(yield* subscriberOf(agent, workflow, world)));
  }
  return found.flat();
}
