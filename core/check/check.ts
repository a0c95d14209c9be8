import { collect, memoized } from "../base/collect.ts";
import { asFailure, EXIT, type Failure } from "../base/failure.ts";
import { type Asking, warn } from "../base/questions.ts";
import { type Catalog, isReadme } from "../catalog/catalog.ts";
import type { CommandFiles } from "../catalog/read/command_files.ts";
import { Menus } from "../catalog/seen_by.ts";
import type { Manifest } from "../collection/manifests.ts";
import { planBody } from "../expand/plan.ts";
import { type Entry, nativeBehaviourOf } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type CheckPass, checkPastFaults } from "./past_faults.ts";
import type { CommandContext, DefinitionContext } from "./rule.ts";
import { RULES } from "./rules/mod.ts";
import { runEach, runOnCommand, runOnFailure } from "./run_rules.ts";

/** Turns a failure into a finding. Lack of trust is no fault of the file, so that gives only a warning. */
function* reportFailure(failure: Failure, source: string): Asking<Finding[]> {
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

export interface CheckScope {
  /** The hosts whose files are checked. */
  readonly hosts: readonly Host[];
  /** Those and the hosts that `--from` left out, whose syntax may still have slipped into a file. */
  readonly knownHosts: readonly Host[];
  readonly workspace: Workspace;
}

/** The parts of the rules' contexts that are the same for every command of one host. */
type SharedContext = Omit<DefinitionContext & CommandContext, "entry" | "fields" | "native" | "command">;

function* checkEntry(entry: Entry, shared: SharedContext): Asking<CheckPass> {
  const { definition: { fields }, host } = entry;
  const rules = host.lint ? [...(yield* host.lint()).rules, ...RULES] : RULES;
  const findings: Finding[][] = [];
  try {
    if (fields) {
      const context = { ...shared, entry, fields, native: nativeBehaviourOf(entry) };
      findings.push(yield* runEach(rules, (rule) => rule.checkDefinition?.(context)));
    }
    const command = yield* entry.definition.open();
    const context = { ...shared, entry, command };
    findings.push(yield* runOnCommand(rules, context));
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
  if (!host.lint || !own.length) return [];
  try {
    const { checkTogether } = yield* host.lint();
    return checkTogether ? yield* checkTogether(own, catalog.entries.filter(isOwn), workspace) : [];
  } catch (error) {
    return yield* reportFailure(asFailure(error), `a file of ${host.title}'s`);
  }
}

export function* checkManifest({ path, fields, failure, paths }: Manifest): Asking<Finding[]> {
  const findings = failure ? yield* reportFailure(failure, fields?.file.source ?? path) : [];
  for (const context of paths) findings.push(...yield* runEach(RULES, (rule) => rule.checkManifestPath?.(context)));
  return findings;
}

/**
 * Runs every rule on some of a catalog's commands, and reports the files that could not be read. No shell block and no
 * code is run.
 */
export function* check({ entries, unreadable }: CommandFiles, catalog: Catalog, scope: CheckScope): Asking<Finding[]> {
  const { hosts, knownHosts, workspace } = scope;
  const menus = new Menus(catalog, hosts, workspace);
  const shared = { winners: catalog.winners, menus, hosts: knownHosts, workspace };
  // Many commands name the same agent, so each agent is looked up only once.
  const finderOf = ({ agent }: Host) => agent && memoized((id: string) => agent(id, workspace));
  const agentFinders = new Map(knownHosts.map((host) => [host.id, finderOf(host)]));
  const checkOnce = (entry: Entry) => checkEntry(entry, { ...shared, findAgent: agentFinders.get(entry.host.id) });
  return [
    ...yield* collect(unreadable, ({ failure }) => reportFailure(failure, "a linked file or folder")),
    ...yield* collect(entries.filter((entry) => !isReadme(entry)), (entry) => checkPastFaults(entry, checkOnce)),
    ...yield* collect(hosts, (host) => runHostRules(host, entries, catalog, workspace)),
  ];
}
