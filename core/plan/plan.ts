import { type Asking, deferred, lazy } from "../ask.ts";
import type { Entry } from "../catalog/entry.ts";
import type { Command } from "../command.ts";
import { wrongCall } from "../failure.ts";
import { argumentsOf, lineOf, type Word } from "../template/arguments.ts";
import { describeArguments, signatureOf, usageOf } from "../template/signature.ts";
import { blocksOf, placeholdersOf } from "../template/template.ts";
import type { World } from "../world.ts";
import { bind, type Given, missingParameters, wordsFor } from "./bind.ts";
import type { EventOptions, Recipient } from "./plan_event.ts";
import { route, type Routed } from "./route.ts";
import type { Piece, Planning, Run } from "./steps.ts";

// Most templates need none of these.
const blocks = lazy(() => import("./plan_block.ts"));
const planEvent = deferred(async () => (await import("./plan_event.ts")).planEvent);
const planHandlebars = deferred(async () => (await import("./plan_handlebars.ts")).planHandlebars);
const planReference = deferred(async () => (await import("./plan_reference.ts")).planReference);
const planMentions = deferred(async () => (await import("./plan_reference.ts")).planWords);

export interface Request extends Given, EventOptions {
  /** Shell blocks stay as written. */
  readonly dryRun?: boolean;
}

/** The text of a command, as far as it can be known without running or reading anything. */
export interface Body {
  readonly pieces: readonly Piece[];
  /** The arguments that no placeholder took, which follow after a blank line. */
  readonly leftover: readonly Piece[];
  readonly warnings: readonly string[];
  /** What it would do that needs the project's trust. */
  readonly privileges: readonly string[];
}

/** All that a call needs done. Running, `--dry-run`, `show`, `check` and the trust question all read this. */
export interface Plan extends Body, Routed {
  readonly name: string;
  /** Piped input that goes after the prompt. */
  readonly appended: string;
  /** Who gets the text as the value of an event; null where the text is the prompt. */
  readonly recipients: readonly Recipient[] | null;
}

function* planWords(words: readonly Word[], planning: Planning): Asking<Piece[]> {
  return words.some(({ text }) => text.startsWith("@")) ? yield* planMentions(words, planning) : [lineOf(words)];
}

/** How many of the arguments are used up: all up to the last one that a placeholder or a block takes. */
function countTaken({ template: { nodes }, words }: Planning): number {
  const ownUses = blocksOf(nodes).flatMap((block) => block.ownUses);
  const slots = placeholdersOf(nodes).map(({ slot }) => slot);
  if (ownUses.some(({ index }) => index === null) || slots.some(({ kind }) => kind === "all")) return words.length;
  const positions = slots.filter((slot) => slot.kind === "position");
  if (positions.some(({ index, rest }) => rest && index < words.length)) return words.length;
  const filled = [...positions, ...ownUses].map(({ index }) => index!).filter((index) => index < words.length);
  return filled.reduce((most, index) => Math.max(most, index + 1), 0);
}

function requireArguments({ definition: { name, hint } }: Entry, { template }: Command, request: Request): void {
  const missing = missingParameters(signatureOf(template, hint), template, request).filter(({ required }) => required);
  if (!missing.length) return;
  const names = missing.map((parameter) => parameter.named ? parameter.name : `<${parameter.name}>`).join(", ");
  throw wrongCall(`no value for ${names}; usage: ${usageOf(name, describeArguments(template, hint))}`);
}

export function* planBody({ ground }: Entry, { template }: Command, request: Request, world: World): Asking<Body> {
  const bound = bind(template, request);
  const planning: Planning = { ...bound, world, ground, template, warnings: new Set(), privileges: new Set() };
  const parts: Piece[][] = [];
  const references = new Map<string, Piece[]>();
  const runs: Run[] = [];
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
      parts.push([request.dryRun ? node.raw : run]);
      if (ground.scope === "project" && !request.dryRun) planning.privileges.add(`run  ${node.command.raw}`);
    }
  }
  if (runs.length) (yield* blocks()).requireInertArguments(runs);
  const untaken = bound.words.slice(taken);
  const leftover = untaken.length ? [template.leftoverLabel, ...yield* planWords(untaken, planning)] : [];
  return { pieces: parts.flat(), leftover, warnings: [...planning.warnings], privileges: [...planning.privileges] };
}

export function* plan(entry: Entry, command: Command, request: Request, world: World): Asking<Plan> {
  const { name } = entry.definition;
  requireArguments(entry, command, request);
  const body = yield* planBody(entry, command, request, world);
  const { appended } = argumentsOf(request);
  const recipients = command.subscribers ? yield* planEvent(name, yield* command.subscribers(), request) : null;
  const routed = yield* route(command, entry.host, request, world);
  const first = recipients?.[0];
  if (!first) return { ...body, ...routed, name, appended, recipients };
  const routing = { agent: first.agent, model: first.model, subtask: false };
  const model = first.model && !request.model ? `that of the agent "${first.agent}"` : routed.reasons.model;
  const reasons = { ...routed.reasons, agent: `subscribes to "${name}"`, model };
  return { ...body, routing, reasons, name, appended, recipients };
}
