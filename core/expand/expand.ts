// The whole sequence of one call of a template command: plan it, get trust, perform the plan and render the prompt.
import { LIMITS } from "../base/limits.ts";
import { ask, type Asking, warn } from "../base/questions.ts";
import { byteLength } from "../base/text.ts";
import type { Command } from "../model/command.ts";
import { type Entry, identityOf } from "../model/entry.ts";
import { type AgentNeeds, FOR_AGENT, type Result } from "../model/result.ts";
import { requireTrust } from "../workspace/trust.ts";
import { trustBoundary, type Workspace } from "../workspace/workspace.ts";
import { type CallChain, extendChain } from "./call_chain.ts";
import { actionsNeedingTrust, type ExpandRequest, plan, planBody } from "./plan.ts";
import { type Performed, render } from "./render.ts";
import { askForMissingArguments } from "./required_arguments.ts";
import { readsOf, type ReadStep, runsOf, type RunStep } from "./steps.ts";

/** Where and how a command is called. */
export interface CallSettings {
  readonly workspace: Workspace;
  /** In a dry run the shell blocks stay as they are written. */
  readonly dryRun: boolean;
  /** The calls that led to this one, when commands call each other. */
  readonly chain: CallChain;
}

/** The shell blocks of one call, in order. */
export interface BlocksToRun {
  readonly runs: readonly RunStep[];
  readonly root: string;
  /** The folders to add at the end of `PATH`. */
  readonly programFolders: readonly string[];
  /** The chain of calls for a slash that a block starts. */
  readonly chain: CallChain;
  /** The projects for which such a slash inherits `--trust`, if this call has it. */
  readonly projects: readonly string[];
  /** The room that is left in the prompt. More output than this fails the call. */
  readonly bytesLeft: number;
}

// These two questions perform a plan. They are declared here, since their types are not known to core/base.
declare module "../base/questions.ts" {
  interface Questions {
    runBlocks(question: BlocksToRun): Performed["blocks"];
    readContents(question: { reads: readonly ReadStep[]; bytesLeft: number }): Performed["contents"];
  }
}

/** Gives the prompt of a command that has been opened, with its routing. */
export function* expand(entry: Entry, command: Command, given: ExpandRequest, settings: CallSettings): Asking<Result> {
  const { workspace, dryRun } = settings;
  const { host, trustScope } = entry;
  const request = yield* askForMissingArguments(entry, command, given);
  let bytesLeft = LIMITS.promptBytes - (request.piped?.length ?? 0);

  let planned = yield* plan(entry, command, request, workspace);
  yield* requireTrust(workspace, trustScope.owner, actionsNeedingTrust(planned, dryRun));

  const runs = dryRun ? [] : runsOf(planned.pieces);
  let blocks: Performed["blocks"] = new Map();
  if (runs.length) {
    const { root, owner } = trustScope;
    const chain = extendChain(settings.chain, entry.definition.name, [entry.path, root, request.input, request.piped]);
    const programFolders = host.programFolders ? yield* host.programFolders(entry.origin, workspace) : [];
    // Outside a repository, each folder above the current one is a project of its own.
    const projects = trustBoundary(workspace) ? [owner] : [owner, ...workspace.folders];
    // A linked worktree and its main checkout are one project.
    if (workspace.mainCheckout && owner === workspace.repository) projects.push(workspace.mainCheckout);
    blocks = yield* ask({ kind: "runBlocks", runs, root, programFolders, chain, projects, bytesLeft });
    for (const { output } of blocks.values()) bytesLeft -= byteLength(output);
    // A block may have written the file that a reference names, so the references are planned again.
    planned = { ...planned, ...yield* planBody(entry, command, request, workspace) };
    yield* requireTrust(workspace, trustScope.owner, actionsNeedingTrust(planned));
  }

  const reads = readsOf(planned.pieces.concat(planned.leftover));
  const contents = reads.length ? yield* ask({ kind: "readContents", reads, bytesLeft }) : new Map();
  for (const message of planned.warnings) yield* warn(message);
  const outcome = yield* render(planned, { blocks, contents });

  const description = command.description ?? entry.definition.description;
  const needs: AgentNeeds = {
    trustScope,
    allowedTools: command.allowedTools ?? [],
    skillFolder: command.skillFolder ?? null,
    variant: planned.routing.model ? null : command.variant ?? null,
  };
  return { ...identityOf(entry), description, ...outcome, ...planned.routing, [FOR_AGENT]: needs };
}
