import { type Asking, deferred } from "../base/questions.ts";
import type { Command } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import { argumentsOf, lineOf } from "../template/arguments.ts";
import { type Placeholder, placeholdersOf, rangeOf, shellUsesOf } from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { bind, type CallArguments, wordsFor } from "./bind.ts";
import { planBlock } from "./plan_block.ts";
import { type EventOptions, planEvent, type Recipient } from "./plan_event.ts";
import { planReference, planWords } from "./references/plan_reference.ts";
import { requireInertArguments } from "./require_inert_arguments.ts";
import { requireArguments } from "./required_arguments.ts";
import { route, type Routed } from "./route.ts";
import { type Piece, type PlanState, runsOf, startPlanning } from "./steps.ts";

// Few templates are Handlebars, whose library is slow to load.
const planHandlebars = deferred(async () => (await import("./plan_handlebars.ts")).planHandlebars);

/** What a call gives to a command. */
export type ExpandRequest = CallArguments & EventOptions & {
  /** Whether hooks will rewrite the prompt, so that it may be empty until they have. */
  readonly isRewritten?: boolean;
};

/** The text of a command, as far as it can be known without running or reading anything. */
interface PlannedBody {
  readonly pieces: readonly Piece[];
  /** The arguments that no placeholder took, which follow after a blank line. */
  readonly leftover: readonly Piece[];
  readonly warnings: readonly string[];
  /** The commands and the files that need the project's trust. */
  readonly needsTrust: { readonly toRun: readonly string[]; readonly toRead: readonly string[] };
}

/** All that a call needs done. Running, `--dry-run`, `show`, `check` and the trust question all read this. */
export interface Plan extends PlannedBody, Routed {
  readonly name: string;
  /** Piped input that goes after the prompt. */
  readonly appended: string;
  /** The agents that get the text as the value of an event. It is null if the text itself is the prompt. */
  readonly recipients: readonly Recipient[] | null;
  readonly mayBeEmpty?: boolean;
}

function* planPlaceholder({ slot, unfilled, defaultText }: Placeholder, state: PlanState): Asking<Piece[]> {
  const words = wordsFor(slot, state);
  if (defaultText && !lineOf(words)) return [defaultText];
  return words.length ? yield* planWords(words, state) : [unfilled ?? ""];
}

/** How many of the arguments are used up: all up to the last one that a placeholder or a block takes. */
function countTaken({ template: { nodes }, words }: PlanState): number {
  let taken = 0;
  for (const { index } of shellUsesOf(nodes)) {
    if (index === null) return words.length;
    if (index < words.length) taken = Math.max(taken, index + 1);
  }
  for (const { slot } of placeholdersOf(nodes)) {
    const range = rangeOf(slot);
    if (range && range.start < words.length) taken = Math.max(taken, range.end);
  }
  return Math.min(taken, words.length);
}

/** Plans each node of the template, and counts the arguments that they use up. */
function* planNodes(state: PlanState): Asking<{ pieces: Piece[]; taken: number }> {
  // A reference that is written many times is looked up once.
  const references = new Map<string, Piece[]>();
  const parts: Piece[][] = [];
  let taken = countTaken(state);
  for (const node of state.template.nodes) {
    switch (node.kind) {
      case "text":
        parts.push([node.text]);
        break;
      case "placeholder":
        parts.push(yield* planPlaceholder(node, state));
        break;
      case "reference":
        if (!references.has(node.raw)) references.set(node.raw, yield* planReference(node, state));
        parts.push(references.get(node.raw)!);
        break;
      case "block":
        parts.push([planBlock(node, state)]);
        break;
      case "handlebars": {
        const { pieces, takesArguments } = yield* planHandlebars(node, state);
        parts.push(pieces);
        if (takesArguments) taken = state.words.length;
      }
    }
  }
  return { pieces: parts.flat(), taken };
}

/** Plans a command's text alone. This is done again after its blocks have run, since they may have written files. */
export function* planBody(
  { trustScope }: Entry,
  { template }: Command,
  request: ExpandRequest,
  workspace: Workspace,
): Asking<PlannedBody> {
  const state = startPlanning({ ...bind(template, request), workspace, trustScope, template });
  const { pieces, taken } = yield* planNodes(state);
  const runs = runsOf(pieces);
  requireInertArguments(runs);
  const untaken = state.words.slice(taken);
  const leftover = untaken.length ? [template.leftoverLabel, ...yield* planWords(untaken, state)] : [];
  const toRun = trustScope.kind === "project" ? runs.map(({ block }) => block.command.raw) : [];
  const needsTrust = { toRun: [...new Set(toRun)], toRead: [...state.privateReads] };
  return { pieces, leftover, warnings: [...state.warnings], needsTrust };
}

/** A command that is an event goes to the agent and model of its first recipient. */
function routeToRecipient({ agent, model }: Recipient, event: string, request: ExpandRequest, usual: Routed): Routed {
  const modelReason = model && !request.model ? `that of the agent "${agent}"` : usual.reasons.model;
  return {
    routing: { agent, model, subtask: false },
    reasons: { ...usual.reasons, agent: `subscribes to "${event}"`, model: modelReason },
  };
}

/** Works out what a call of a command needs to have run and read, and does none of it. */
export function* plan(entry: Entry, command: Command, request: ExpandRequest, workspace: Workspace): Asking<Plan> {
  const { name } = entry.definition;
  requireArguments(entry, command, request);
  const body = yield* planBody(entry, command, request, workspace);
  const { appended } = argumentsOf(request);
  const subscribers = command.subscribers ? yield* command.subscribers() : null;
  const recipients = subscribers ? yield* planEvent(name, subscribers, request) : null;
  const usual = yield* route(command, entry.host, request, workspace);
  const routed = recipients?.[0] ? routeToRecipient(recipients[0], name, request, usual) : usual;
  return { ...body, ...routed, name, appended, recipients, mayBeEmpty: request.isRewritten };
}

/** What a plan would do that needs trust, in words for the user. A dry run only reads. */
export function actionsNeedingTrust({ needsTrust: { toRun, toRead } }: PlannedBody, isDryRun = false): string[] {
  const runs = isDryRun ? [] : toRun.map((command) => `run  ${command}`);
  return [...runs, ...toRead.map((path) => `read ${path}`)];
}
