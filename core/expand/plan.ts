import { type Asking, deferred, lazy } from "../base/questions.ts";
import type { Command } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import { argumentsOf, lineOf, type Word } from "../template/arguments.ts";
import { blocksOf, placeholdersOf } from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { bind, type Given, wordsFor } from "./bind.ts";
import type { EventOptions, Recipient } from "./plan_event.ts";
import { requireArguments } from "./required_arguments.ts";
import { route, type Routed } from "./route.ts";
import type { Piece, PlanState, RunStep } from "./steps.ts";

// Most templates need none of these.
const blocks = lazy(() => import("./plan_block.ts"));
const planEvent = deferred(async () => (await import("./plan_event.ts")).planEvent);
const planHandlebars = deferred(async () => (await import("./plan_handlebars.ts")).planHandlebars);
const planReference = deferred(async () => (await import("./plan_reference.ts")).planReference);
const planMentions = deferred(async () => (await import("./plan_reference.ts")).planWords);

/** What a call gives to a command. */
export type ExpandRequest = Given & EventOptions;

/** The text of a command, as far as it can be known without running or reading anything. */
export interface Body {
  readonly pieces: readonly Piece[];
  /** The arguments that no placeholder took, which follow after a blank line. */
  readonly leftover: readonly Piece[];
  readonly warnings: readonly string[];
  /** The commands and the files that need the project's trust. */
  readonly needsTrust: { readonly toRun: readonly string[]; readonly toRead: readonly string[] };
}

/** All that a call needs done. Running, `--dry-run`, `show`, `check` and the trust question all read this. */
export interface Plan extends Body, Routed {
  readonly name: string;
  /** Piped input that goes after the prompt. */
  readonly appended: string;
  /** Who gets the text as the value of an event; null where the text is the prompt. */
  readonly recipients: readonly Recipient[] | null;
}

function* planWords(words: readonly Word[], planning: PlanState): Asking<Piece[]> {
  return words.some(({ text }) => text.startsWith("@")) ? yield* planMentions(words, planning) : [lineOf(words)];
}

/** How many of the arguments are used up: all up to the last one that a placeholder or a block takes. */
function countTaken({ template: { nodes }, words }: PlanState): number {
  const argumentUses = blocksOf(nodes).flatMap((block) => block.argumentUses);
  const slots = placeholdersOf(nodes).map(({ slot }) => slot);
  if (argumentUses.some(({ index }) => index === null) || slots.some(({ kind }) => kind === "all")) return words.length;
  const positions = slots.filter((slot) => slot.kind === "position");
  if (positions.some(({ index, rest }) => rest && index < words.length)) return words.length;
  const filled = [...positions, ...argumentUses].map(({ index }) => index!).filter((index) => index < words.length);
  return filled.reduce((most, index) => Math.max(most, index + 1), 0);
}

export function* planBody(
  { trustScope }: Entry,
  { template }: Command,
  request: ExpandRequest,
  workspace: Workspace,
): Asking<Body> {
  const bound = bind(template, request);
  const planning: PlanState = {
    ...bound,
    workspace,
    trustScope,
    template,
    warnings: new Set(),
    privateReads: new Set(),
  };
  const parts: Piece[][] = [];
  const references = new Map<string, Piece[]>();
  const runs: RunStep[] = [];
  let taken = countTaken(planning);
  for (const node of template.nodes) {
    if (node.kind === "text") parts.push([node.text]);
    else if (node.kind === "reference") {
      if (!references.has(node.raw)) references.set(node.raw, yield* planReference(node, planning));
      parts.push(references.get(node.raw)!);
    } else if (node.kind === "placeholder") {
      const words = wordsFor(node.slot, bound);
      parts.push(words.length ? yield* planWords(words, planning) : [node.unfilled ?? ""]);
    } else if (node.kind === "handlebars") {
      const rendered = yield* planHandlebars(node, planning);
      parts.push(rendered.pieces);
      if (rendered.takesArguments) taken = bound.words.length;
    } else {
      const run = (yield* blocks()).planBlock(node, bound);
      runs.push(run);
      parts.push([run]);
    }
  }
  if (runs.length) (yield* blocks()).requireInertArguments(runs);
  const untaken = bound.words.slice(taken);
  const leftover = untaken.length ? [template.leftoverLabel, ...yield* planWords(untaken, planning)] : [];
  const toRun = trustScope.kind === "project" ? runs.map(({ block }) => block.command.raw) : [];
  const needsTrust = { toRun: [...new Set(toRun)], toRead: [...planning.privateReads] };
  return { pieces: parts.flat(), leftover, warnings: [...planning.warnings], needsTrust };
}

export function* plan(entry: Entry, command: Command, request: ExpandRequest, workspace: Workspace): Asking<Plan> {
  const { name } = entry.definition;
  requireArguments(entry, command, request);
  const body = yield* planBody(entry, command, request, workspace);
  const { appended } = argumentsOf(request);
  const recipients = command.subscribers ? yield* planEvent(name, yield* command.subscribers(), request) : null;
  const routed = yield* route(command, entry.host, request, workspace);
  const first = recipients?.[0];
  if (!first) return { ...body, ...routed, name, appended, recipients };
  const routing = { agent: first.agent, model: first.model, subtask: false };
  const model = first.model && !request.model ? `that of the agent "${first.agent}"` : routed.reasons.model;
  const reasons = { ...routed.reasons, agent: `subscribes to "${name}"`, model };
  return { ...body, routing, reasons, name, appended, recipients };
}

/** What a plan would do that needs trust, in words for the user. A dry run only reads. */
export function actionsNeedingTrust({ needsTrust: { toRun, toRead } }: Body, isDryRun = false): string[] {
  const runs = isDryRun ? [] : toRun.map((command) => `run  ${command}`);
  return [...runs, ...toRead.map((path) => `read ${path}`)];
}
