import { type Asking, isTrusted } from "../base/questions.ts";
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
import { actionsNeedingTrust, type ExpandRequest, plan } from "./plan.ts";
import type { Reasons } from "./route.ts";
import { readsOf, runsOf } from "./steps.ts";

/** What a list knows of a command, and `slash show` says too. */
export interface Standing extends Pick<Row, "plugin" | "seenBy"> {
  /** The sources of the commands that would answer to the name without this one. */
  readonly shadows: readonly string[];
}

/** What `slash show` says of a command. */
export interface Explanation extends Identity, Standing, Routing {
  readonly hint: string | null;
  readonly usage: string;
  readonly signature: Signature;
  readonly reasons: Reasons | null;
  /** Null for a command that is no template. */
  readonly template: string | null;
  readonly runs: readonly string[];
  readonly reads: readonly string[];
  /** The agents that get it as an event. */
  readonly subscribers: readonly string[];
  readonly needsTrust: boolean;
  readonly warnings: readonly string[];
}

/** The references whose file cannot be known until an argument is given. */
function openReferences(template: Template, { typed, words }: Input): string[] {
  const hasArguments = typed.trim() !== "" || words.length > 0;
  return hasArguments ? [] : referencesOf(template).filter((reference) => !isFixed(reference)).map(({ raw }) => raw);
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
    ...identityOf(entry),
    hint,
    usage: usageOf(name, describeArguments(template, hint)),
    signature: signatureOf(template, hint),
    ...standing,
    ...planned.routing,
    reasons: planned.reasons,
    template: template.text,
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
    runs: [],
    reads: [],
    subscribers: [],
    needsTrust: false,
    warnings: [],
  };
}
