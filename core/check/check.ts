import { asFailure, EXIT, type Failure } from "../base/failure.ts";
import { type Asking, warn } from "../base/questions.ts";
import { BUILT_INS } from "../catalog/built_ins.ts";
import { type Catalog, isHidden, isReadme } from "../catalog/catalog.ts";
import type { CommandFiles } from "../catalog/command_files.ts";
import { planBody } from "../expand/plan.ts";
import { locate } from "../formats/fields.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import { type Finding, findingOf } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import { isVerb } from "../model/verb_names.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { agentsKnown, checkFields, checkRouting } from "./check_fields.ts";
import { checkTemplate } from "./check_template.ts";

function checkName(entry: Entry, { winners }: Pick<Catalog, "winners">): Finding[] {
  const { definition: { name, fields }, generated, host, path } = entry;
  const winner = winners.get(nameKey(name));
  if (!fields || generated || !winner || isHidden(entry)) return [];
  const found = (message: string, fix: string): Finding[] => [{ rule: "shadowed", at: locate(fields), message, fix }];
  if (winner.path !== path || (winner !== entry && winner.definition.fields?.file === fields.file)) {
    const fix = winner.host === host
      ? "rename or remove one of them"
      : `rename one, or call this one with --from ${host.id}`;
    return found(`/${name} is shadowed by ${winner.source}`, fix);
  }
  if (BUILT_INS.has(name)) return found(`this replaces the built-in /${name}`, "rename it, unless that is meant");
  return isVerb(name) ? found(`\`slash ${name}\` is a verb, so only \`slash /${name}\` reaches this`, "rename it") : [];
}

function* unlessUntrusted(failure: Failure, source: string): Asking<Finding[]> {
  if (failure.status !== EXIT.needsTrust) return [findingOf(failure)];
  yield* warn(`${source} is not checked in full, since it reads what only a trusted project may; see \`slash trust\``);
  return [];
}

/** Checks commands, and the files that gave none. It runs nothing. */
export function* check(
  { entries, unreadable }: Pick<Catalog, keyof CommandFiles>,
  catalog: Catalog,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Finding[]> {
  const found: Finding[][] = [];
  const knownTo = agentsKnown(workspace);
  for (const { failure } of unreadable) found.push(yield* unlessUntrusted(failure, "a linked file or folder"));
  for (const entry of entries) {
    if (isReadme(entry)) continue;
    try {
      found.push(checkName(entry, catalog), yield* checkFields(entry));
      const command = yield* entry.definition.open();
      found.push(
        yield* checkTemplate(command.template, entry, workspace),
        yield* checkRouting(entry, command, knownTo(entry)),
      );
      if (command.template.nodes[0]?.kind !== "handlebars") continue;
      yield* planBody(entry, command, { input: { typed: "", words: ["word"] }, piped: null }, workspace);
    } catch (error) {
      found.push(yield* unlessUntrusted(asFailure(error), entry.source));
    }
  }
  for (const host of hosts.filter(({ native }) => native.check)) {
    try {
      const isOwn = (entry: Entry) => entry.host === host;
      found.push(yield* host.native.check!(entries.filter(isOwn), catalog.entries.filter(isOwn), workspace));
    } catch (error) {
      found.push(yield* unlessUntrusted(asFailure(error), `a file of ${host.title}'s`));
    }
  }
  return found.flat();
}
