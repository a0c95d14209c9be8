import { type Asking, isTrusted } from "../base/questions.ts";
import type { Command } from "../model/command.ts";
import { type Entry, identityOf } from "../model/entry.ts";
import type { Identity } from "../model/result.ts";
import { type Routing, routingByOverrides } from "../model/routing.ts";
import { describeArguments, type Signature, signatureOf, usageOf } from "../model/signature.ts";
import { withRange } from "../template/reference_path.ts";
import { isFixed, referencesOf } from "../template/template.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { actionsNeedingTrust, type ExpandRequest, plan } from "./plan.ts";
import type { Reasons } from "./route.ts";
import { readsOf, runsOf } from "./steps.ts";

/** What `slash show` says of a command. */
export interface Explanation extends Identity, Routing {
  readonly hint: string | null;
  readonly usage: string;
  readonly signature: Signature;
  /** The sources of the commands that would answer to the name without this one. */
  readonly shadows: readonly string[];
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

export function* explain(
  entry: Entry,
  command: Command,
  request: ExpandRequest,
  shadows: readonly string[],
  workspace: Workspace,
): Asking<Explanation> {
  const { definition: { name, hint }, trustScope } = entry;
  const { template } = command;
  const hasArguments = request.input.typed.trim() !== "" || request.input.words.length > 0;
  const planned = yield* plan(entry, command, { ...request, mayLackArguments: true }, workspace);
  const runs = runsOf(planned.pieces).map(({ block }) => block.command.raw);
  const open = hasArguments
    ? []
    : referencesOf(template).filter((reference) => !isFixed(reference)).map(({ raw }) => raw);
  const reads = readsOf(planned.pieces.concat(planned.leftover)).map(({ label, lines }) => withRange(label, lines));
  const isPrivileged = actionsNeedingTrust(planned).length > 0;
  return {
    ...identityOf(entry),
    hint,
    usage: usageOf(name, describeArguments(template, hint)),
    signature: signatureOf(template, hint),
    shadows,
    ...planned.routing,
    reasons: planned.reasons,
    template: template.text,
    runs,
    reads: [...new Set([...reads, ...open])],
    subscribers: (planned.recipients ?? []).map(({ agent }) => agent),
    needsTrust: isPrivileged && !(yield* isTrusted(trustScope.owner)),
    warnings: open.length ? [] : planned.warnings,
  };
}

/** Explains a built-in, or a command in code, of which only the name, description and hint can be known. */
export function explainWithoutTemplate(
  identity: Identity,
  hint: string | null,
  shadows: readonly string[],
): Explanation {
  return {
    ...identity,
    hint,
    usage: usageOf(identity.name, hint),
    signature: [],
    shadows,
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
