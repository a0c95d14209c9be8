import { dirname } from "node:path";
import { type Asking, list } from "../base/questions.ts";
import { KnownAgents } from "../check/known_agents.ts";
import type { CommandContext, Rule } from "../check/rule.ts";
import { hostFillsText } from "../check/rules/host_fills_text.ts";
import { hostRunsText } from "../check/rules/host_runs_text.ts";
import { malformedModel } from "../check/rules/malformed_model.ts";
import { pastedArgument } from "../check/rules/pasted_argument.ts";
import { quotedArgument } from "../check/rules/quoted_argument.ts";
import { unknownAgent } from "../check/rules/unknown_agent.ts";
import { runOnCommand } from "../check/run_rules.ts";
import { route } from "../expand/route.ts";
import { type Command, type Definition, nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Routing } from "../model/routing.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Drafter } from "./drafter.ts";
import { type Part, partsOf, withoutLonePosition } from "./parts.ts";

/** A command as a file for another host. */
export interface Converted {
  readonly path: string;
  /** The path as users see it. */
  readonly source: string;
  readonly text: string;
  /** The ways in which the copy means something else. With none, it makes the same plan as the original. */
  readonly losses: readonly string[];
  /** What its new users should know, though the plan is the same. */
  readonly notes: readonly string[];
}

/** The keys whose meaning goes into the copy, or is reported as a loss. Any other key is dropped with a note. */
const CARRIED_KEY =
  /^(name|description|template|prompt|value|agent|mode|model|variant|subtask|subagent|context|arguments|argument.hint)$/;

/** Whether the whole template is a default text that arguments replace, as a Forge command's `value` is. */
function hasDefault({ template }: Command): boolean {
  const [first] = template.nodes;
  return first?.kind === "placeholder" && first.slot.kind === "all" && Boolean(first.unfilled);
}

/** Whether a skill has other files beside it, which its text may name. */
function* hasOwnFiles({ path }: Entry, { template }: Command): Asking<boolean> {
  if (!template.preambleNodeCount) return false;
  const files = yield* list(dirname(path));
  return files.length > 1;
}

/** What is lost whichever host the command is converted for. */
function* lossesInAnyHost(entry: Entry, command: Command): Asking<string[]> {
  const { title } = entry.host;
  const subscribers = command.subscribers ? yield* command.subscribers() : [];
  const losses: string[] = [];
  if (command.template.nodes[0]?.kind === "handlebars") losses.push(`its Handlebars means something only in ${title}`);
  if (hasDefault(command)) losses.push(`only ${title} has a default that arguments replace`);
  if (subscribers.length) losses.push(`only ${title} sends it to the agents that subscribe to it`);
  if (yield* hasOwnFiles(entry, command)) losses.push("the other files in its skill's folder would stay behind");
  return losses;
}

function* partsToWrite(entry: Entry, command: Command, target: Host, workspace: Workspace): Asking<Part[]> {
  if (hasDefault(command)) return [{ kind: "text", text: command.template.text }];
  const parts = yield* partsOf(command.template, entry, workspace);
  return target.writer.positions ? parts : withoutLonePosition(parts);
}

function* routingLosses(wanted: Routing, { entry: { host }, command, workspace }: CommandContext): Asking<string[]> {
  const { routing } = yield* route(command, host, {}, workspace);
  const losses: string[] = [];
  for (const key of ["agent", "model"] as const) {
    if (routing[key] !== wanted[key]) {
      losses.push(`${host.title} cannot be given this ${key} (${wanted[key] ?? "none"})`);
    }
  }
  if (routing.subtask !== wanted.subtask) losses.push(`${host.title} cannot be given this subtask`);
  return losses;
}

function* messagesOf(rules: readonly Rule[], copy: CommandContext): Asking<string[]> {
  const findings = yield* runOnCommand(rules, copy);
  return findings.map(({ message }) => message);
}

/** Uses the rules of `slash check` to learn what the real target would do to the copy, where slash would not. */
function* lintCopy(copy: CommandContext, originalHost: Host): Asking<Pick<Converted, "losses" | "notes">> {
  // If both hosts hand arguments to the shell in one way, the copy is no worse off than the original.
  const shellDiffers = originalHost.native.shellArguments !== copy.entry.host.native.shellArguments;
  const mangled = yield* messagesOf([hostFillsText, hostRunsText], copy);
  const quoted = shellDiffers ? yield* messagesOf([quotedArgument], copy) : [];
  const pasted = shellDiffers ? yield* messagesOf([pastedArgument], copy) : [];
  const unknown = yield* messagesOf([unknownAgent, malformedModel], copy);
  // A template may have many faults of one kind, and the first is enough to explain.
  return { losses: mangled.concat(quoted).slice(0, 1), notes: pasted.slice(0, 1).concat(unknown) };
}

function droppedKeys(original: Definition, copy: Definition): string[] {
  const dropped = Object.keys(original.fields?.values ?? {}).filter((key) => !CARRIED_KEY.test(key));
  if (original.hint && !copy.hint) dropped.push("argument-hint");
  return dropped;
}

/** Prints a command for another host, then reads the result back as that host's to see what was lost. */
export function* convertCommand(entry: Entry, target: Host, place: Place, workspace: Workspace): Asking<Converted> {
  const { name, description, hint } = entry.definition;
  const command = yield* entry.definition.open();
  const { routing } = yield* route(command, entry.host, {}, workspace);
  const losses = yield* lossesInAnyHost(entry, command);
  const notes: string[] = [];

  const drafter = new Drafter(entry, { name, description, hint, ...routing }, target, place, workspace);
  const copy = yield* drafter.bestDraft(yield* partsToWrite(entry, command, target, workspace));
  for (const loss of copy.losses) losses.push(loss);
  if (!losses.length && !copy.isExact) losses.push(`${target.title} has no exact way to write its template`);

  const newName = copy.entry.definition.name;
  if (nameKey(newName) !== nameKey(name)) losses.push(`${target.title} would call it /${newName}`);

  if (copy.command) {
    const agents = new KnownAgents(workspace);
    const context = { entry: copy.entry, command: copy.command, workspace, agents, hosts: [entry.host, target] };
    losses.push(...yield* routingLosses(routing, context));
    const linted = yield* lintCopy(context, entry.host);
    losses.push(...linted.losses);
    notes.push(...linted.notes);
  }

  const dropped = droppedKeys(entry.definition, copy.entry.definition);
  if (dropped.length) notes.push(`the copy goes without ${dropped.join(", ")}`);
  return { path: copy.entry.path, source: copy.entry.source, text: copy.text, losses, notes };
}
