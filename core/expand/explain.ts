import { type Asking, isTrusted } from "../base/questions.ts";
import { byteLength, paragraphs } from "../base/text.ts";
import type { Row } from "../catalog/rows.ts";
import type { Command } from "../model/command.ts";
import { type Entry, identityOf } from "../model/entry.ts";
import type { Identity } from "../model/result.ts";
import { type Routing, routingByOverrides } from "../model/routing.ts";
import { describeArguments, type Signature, signatureOf, usageOf } from "../model/signature.ts";
import type { Input } from "../template/arguments.ts";
import { withRange } from "../template/reference_path.ts";
import { isFixed, referencesOf, type Template } from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { actionsNeedingTrust, type ExpandRequest, type Plan, plan } from "./plan.ts";
import type { Reasons } from "./route.ts";
import { type Piece, readsOf, runsOf } from "./steps.ts";
import { estimateTokens } from "./tokens.ts";

/** What a list knows of a command, and `slash show` says too. */
export interface Standing extends Pick<Row, "plugin" | "seenBy"> {
  /** The sources of the commands that would answer to the name without this one. */
  readonly shadows: readonly string[];
}

/** How large a prompt is, as far as that is known without running or reading anything. */
export interface PromptSize {
  readonly bytes: number;
  /** Only an estimate, since each model has a tokenizer of its own. */
  readonly estimatedTokens: number;
  /** False if blocks, files or a subscriber's template will add to the prompt. */
  readonly isComplete: boolean;
}

/** What `slash show` says of a command. */
export interface Explanation extends Identity, Standing, Routing {
  readonly hint: string | null;
  readonly usage: string;
  readonly signature: Signature;
  readonly reasons: Reasons | null;
  /** Null for a command that is no template. */
  readonly template: string | null;
  readonly size: PromptSize | null;
  readonly runs: readonly string[];
  readonly reads: readonly string[];
  /** The agents that get the command as an event. */
  readonly subscribers: readonly string[];
  readonly needsTrust: boolean;
  readonly warnings: readonly string[];
}

/** The references whose file cannot be known until an argument is given. */
function openReferences(template: Template, { typed, words }: Input): string[] {
  const hasArguments = typed.trim() !== "" || words.length > 0;
  return hasArguments ? [] : referencesOf(template).filter((reference) => !isFixed(reference)).map(({ raw }) => raw);
}

function isText(piece: Piece): piece is string {
  return typeof piece === "string";
}

function sizeOf({ pieces, leftover, recipients }: Plan): PromptSize {
  const text = paragraphs(pieces.filter(isText).join("").trim(), leftover.filter(isText).join("")).trim();
  const isComplete = pieces.every(isText) && leftover.every(isText) && !recipients?.length;
  return { bytes: byteLength(text), estimatedTokens: estimateTokens(text), isComplete };
}

/** Explains a template command from the plan that a run would follow. A missing argument is no fault here. */
export function* explain(
  entry: Entry,
  command: Command,
  request: ExpandRequest,
  standing: Standing,
  workspace: Workspace,
): Asking<Explanation> {
  const { definition: { name, hint }, trustScope } = entry;
  const { template } = command;
  const planned = yield* plan(entry, command, { ...request, mayLackArguments: true }, workspace);
  const reads = readsOf(planned.pieces.concat(planned.leftover)).map(({ label, lines }) => withRange(label, lines));
  const open = openReferences(template, request.input);
  return {
    ...explainWithoutTemplate(identityOf(entry), hint, standing),
    usage: usageOf(name, describeArguments(template, hint)),
    signature: signatureOf(template, hint),
    ...planned.routing,
    reasons: planned.reasons,
    template: template.text,
    size: sizeOf(planned),
    runs: runsOf(planned.pieces).map(({ block }) => block.command.raw),
    reads: [...new Set([...reads, ...open])],
    subscribers: (planned.recipients ?? []).map(({ agent }) => agent),
    needsTrust: actionsNeedingTrust(planned).length > 0 && !(yield* isTrusted(trustScope.owner)),
    warnings: planned.warnings,
  };
}

/** Explains a built-in, or a command in code, of which only the name, description and hint can be known. */
export function explainWithoutTemplate(identity: Identity, hint: string | null, standing: Standing): Explanation {
  return {
    ...identity,
    hint,
    usage: usageOf(identity.name, hint),
    signature: [],
    ...standing,
    ...routingByOverrides({}),
    reasons: null,
    template: null,
    size: null,
    runs: [],
    reads: [],
    subscribers: [],
    needsTrust: false,
    warnings: [],
  };
}
