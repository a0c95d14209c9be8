import { asFailure, EXIT, type Failure } from "../base/failure.ts";
import { type Asking, warn } from "../base/questions.ts";
import { type Catalog, isReadme } from "../catalog/catalog.ts";
import type { CommandFiles } from "../catalog/command_files.ts";
import { planBody } from "../expand/plan.ts";
import { type Entry, nativeBehaviourOf } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { KnownAgents } from "./shared/known_agents.ts";
import { checkPastFaults, type Outcome } from "./past_faults.ts";
import type { CommandContext } from "./rule.ts";
import { RULES } from "./rules/mod.ts";
import { runOnCommand, runOnDefinition, runOnFailure } from "./run_rules.ts";
import { Viewers } from "./shared/viewers.ts";

/** Turns a failure into a finding. Lack of trust is no fault of the file, so that gives only a warning. */
export function* reportFailure(failure: Failure, source: string): Asking<Finding[]> {
  if (failure.status !== EXIT.needsTrust) return runOnFailure(RULES, failure);
  yield* warn(`${source} is not checked in full, since it reads what only a trusted project may; see \`slash trust\``);
  return [];
}

/** Some faults of Handlebars, such as an unknown variable, show only when it is rendered. This throws for those. */
function* tryHandlebars({ entry, command, workspace }: CommandContext): Asking<void> {
  if (command.template.nodes[0]?.kind !== "handlebars") return;
  const sampleRequest = { input: { typed: "", words: ["word"] }, piped: null };
  yield* planBody(entry, command, sampleRequest, workspace);
}

/** What the checks of all entries share. */
interface Surroundings extends Pick<CommandContext, "agents" | "hosts" | "workspace"> {
  readonly winners: Catalog["winners"];
  readonly viewers: Viewers;
}

function* checkEntry(entry: Entry, { winners, viewers, agents, hosts, workspace }: Surroundings): Asking<Outcome> {
  const { fields } = entry.definition;
  const findings: Finding[][] = [];
  try {
    if (fields) {
      const native = nativeBehaviourOf(entry);
      findings.push(yield* runOnDefinition(RULES, { entry, fields, winners, viewers, native }));
    }
    const command = yield* entry.definition.open();
    const context = { entry, command, workspace, agents, hosts };
    findings.push(yield* runOnCommand(RULES, context));
    yield* tryHandlebars(context);
  } catch (error) {
    const failure = asFailure(error);
    findings.push(yield* reportFailure(failure, entry.source));
    return { findings: findings.flat(), failure };
  }
  return { findings: findings.flat(), failure: null };
}

function* runHostRules(
  host: Host,
  checked: readonly Entry[],
  catalog: Catalog,
  workspace: Workspace,
): Asking<Finding[]> {
  const isOwn = (entry: Entry) => entry.host === host;
  const own = checked.filter(isOwn);
  // A host's rules may need a library, which should not be loaded for nothing.
  if (!host.native.check || !own.length) return [];
  try {
    return yield* host.native.check(own, catalog.entries.filter(isOwn), workspace);
  } catch (error) {
    return yield* reportFailure(asFailure(error), `a file of ${host.title}'s`);
  }
}

/**
 * Runs every rule on some of a catalog's commands, and reports the files that could not be read. It runs no shell block
 * and no code.
 */
export function* check(
  { entries, unreadable }: Pick<Catalog, keyof CommandFiles>,
  catalog: Catalog,
  hosts: readonly Host[],
  knownHosts: readonly Host[],
  workspace: Workspace,
): Asking<Finding[]> {
  const agents = new KnownAgents(workspace);
  const viewers = new Viewers(catalog, hosts, workspace);
  const findings: Finding[][] = [];
  for (const { failure } of unreadable) {
    findings.push(yield* reportFailure(failure, "a linked file or folder"));
  }
  const surroundings = { winners: catalog.winners, viewers, agents, hosts: knownHosts, workspace };
  const checkOnce = (entry: Entry) => checkEntry(entry, surroundings);
  for (const entry of entries) {
    if (!isReadme(entry)) findings.push(yield* checkPastFaults(entry, checkOnce));
  }
  for (const host of hosts) {
    findings.push(yield* runHostRules(host, entries, catalog, workspace));
  }
  return findings.flat();
}
