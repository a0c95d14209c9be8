import { Failure } from "../../base/failure.ts";
import type { Asking } from "../../base/questions.ts";
import type { CommandContext, Rule } from "../../check/rule.ts";
import { hostFillsText } from "../../check/rules/host_fills_text.ts";
import { pastedArgument } from "../../check/rules/pasted_argument.ts";
import { quotedArgument } from "../../check/rules/quoted_argument.ts";
import { unknownAgent } from "../../check/rules/unknown_agent.ts";
import { runOnCommand } from "../../check/run_rules.ts";
import { route } from "../../expand/route.ts";
import { type Command, type Definition, nameKey } from "../../model/command.ts";
import { type Entry, nativeBehaviourOf } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { Place } from "../../model/place.ts";
import type { Routing } from "../../model/routing.ts";
import { USER_ONLY_KEY } from "../../model/writer_spec.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { forSkills, getsSkill, placeToWrite } from "../destination.ts";
import { notesOnName, skillNameFor } from "../names.ts";
import { openToCopy } from "../originals/require_no_private_text.ts";
import type { FolderItem } from "../skills/folder_item.ts";
import { keptKeysOf } from "../skills/kept_keys.ts";
import { readSkillFolder } from "../skills/skill_folder.ts";
import { isUserOnly, withUserOnlyPolicy } from "../skills/user_only.ts";
import { NO_PREAMBLE } from "./command_file.ts";
import { Drafter } from "./drafter.ts";
import { type Part, partsOf, withSlotsFor } from "./parts.ts";
import { fillPluginRoot, withPluginPaths } from "./plugin_root.ts";

/** A command as a file for another host. */
export interface Converted {
  readonly path: string;
  /** The path as users see it. */
  readonly source: string;
  readonly text: string;
  /** All else that goes in the folder of a skill. Null if the copy is no skill. */
  readonly items: readonly FolderItem[] | null;
  /** The names in the original's folder that stay behind, since they may hold secrets. */
  readonly privateNames: readonly string[];
  /** The copy's name in the target host. */
  readonly newName: string;
  readonly place: Place;
  /** What the target host makes of the copy. */
  readonly definition: Definition;
  /** The ways in which the copy means something else. With none, the copy makes the same plan as the original. */
  readonly losses: readonly string[];
  /** What the copy's users should know, though the plan is the same. */
  readonly notes: readonly string[];
  /** True if the copy only has the agent call slash. */
  readonly isLive?: boolean;
  /** What to add to a refusal of this copy, where a live one would lose nothing. */
  readonly liveAdvice?: string;
}

export interface CopyRequest {
  readonly into: Host;
  readonly hosts: readonly Host[];
  /** Respells the template's mentions of other commands. */
  readonly respell?: (parts: readonly Part[]) => readonly Part[];
}

/** The keys whose meaning goes into the copy, or is reported as a loss. Any other key is dropped with a note. */
const CARRIED_KEY =
  /^(name|description|template|prompt|value|agent|mode|model|variant|subtask|subagent|context|arguments|argument.hint)$/;

/** Whether the whole template is a default text that arguments replace, as a Forge command's `value` is. */
function hasDefault({ template }: Command): boolean {
  const [first] = template.nodes;
  return first?.kind === "placeholder" && first.slot.kind === "all" && Boolean(first.unfilled);
}

/** What is lost whichever host the command is converted for. */
function* lossesInAnyHost(entry: Entry, command: Command): Asking<string[]> {
  const { title } = entry.host;
  const subscribers = command.subscribers ? yield* command.subscribers() : [];
  const losses: string[] = [];
  if (command.template.nodes[0]?.kind === "handlebars") losses.push(`its Handlebars means something only in ${title}`);
  if (hasDefault(command)) losses.push(`only ${title} has a default that arguments replace`);
  if (subscribers.length) losses.push(`only ${title} sends it to the agents that subscribe to it`);
  return losses;
}

function* partsToWrite(entry: Entry, command: Command, target: Host, workspace: Workspace): Asking<Part[]> {
  if (hasDefault(command)) return [{ kind: "text", text: command.template.text }];
  const parts = yield* partsOf(command.template, entry, workspace);
  const spellable = withSlotsFor(target.writer, parts);
  if (!entry.definition.isSkill || target.writer.reference) return spellable;
  // Skills are full of examples such as `@/lib/db.ts`, which name no file and reach the model as typed.
  return spellable.map((part) => part.kind === "file" && part.staysAsTyped ? { kind: "text", text: part.raw } : part);
}

/** The routing that the copy must have. */
export function* wantedRouting({ host }: Entry, command: Command, workspace: Workspace): Asking<Routing> {
  const { routing } = yield* route(command, host, {}, workspace);
  return host.routingForCopy?.(routing) ?? routing;
}

/** A skill keeps its keys, and it is no loss if the target heeds one that the original's host passed over. */
function* routingLosses(wanted: Routing, copy: CommandContext, keepsKeys: boolean): Asking<string[]> {
  const { entry: { host }, command, workspace } = copy;
  const { routing } = yield* route(command, host, {}, workspace);
  const losses: string[] = [];
  for (const key of ["agent", "model"] as const) {
    if (routing[key] !== wanted[key] && (wanted[key] || !keepsKeys)) {
      losses.push(`${host.title} cannot be given this ${key} (${wanted[key] ?? "none"})`);
    }
  }
  if (routing.subtask !== wanted.subtask && (wanted.subtask || !keepsKeys)) {
    losses.push(`${host.title} cannot be given this subtask`);
  }
  return losses;
}

function* messagesOf(rule: Rule, copy: CommandContext): Asking<string[]> {
  const findings = yield* runOnCommand([rule], copy);
  return findings.map(({ message }) => message);
}

/** Uses the rules of `slash check` to learn what the real target would do to the copy, where slash would not. */
function* lintCopy(copy: CommandContext, originalHost: Host): Asking<Pick<Converted, "losses" | "notes">> {
  // If both hosts hand arguments to the shell in one way, the copy is no worse off than the original.
  const shellDiffers = originalHost.native.shellArguments !== copy.entry.host.native.shellArguments;
  const mangled = yield* messagesOf(hostFillsText, copy);
  const quoted = shellDiffers ? yield* messagesOf(quotedArgument, copy) : [];
  const pasted = shellDiffers ? yield* messagesOf(pastedArgument, copy) : [];
  const unknown = yield* messagesOf(unknownAgent, copy);
  // A template may have many faults of one kind, and the first is enough to explain.
  return { losses: mangled.concat(quoted).slice(0, 1), notes: pasted.slice(0, 1).concat(unknown) };
}

function droppedKeys(original: Definition, copy: Definition): string[] {
  const dropped = Object.keys(original.fields?.values ?? {}).filter((key) =>
    !CARRIED_KEY.test(key) && key !== USER_ONLY_KEY
  );
  if (original.hint && !copy.hint) dropped.push("argument-hint");
  return dropped;
}

/** A note of the plain text that a release of the host, which reads a skill as a command, would fill. */
function filledInSkill({ title, skillWriter }: Host, text: string): string[] {
  const placeholder = skillWriter?.mayFill?.exec(text)?.[0];
  return placeholder ? [`a release of ${title} takes ${placeholder} for an argument if a user calls the skill`] : [];
}

function canRun(target: Host, model: string, original: Entry): boolean {
  if (target.id === original.host.id) return true;
  const { native, writer } = target;
  return native.keys.includes("model") &&
    [native.model?.pattern, writer.models].every((form) => form?.test(model) ?? true);
}

/** The keys of a skill that its copy must go without, each with the loss that this is, unless another check reports it. */
function keysToOmit(
  entry: Entry,
  target: Host,
  wantedModel: string | null,
  userOnly: boolean,
): Map<string, string | null> {
  const values = entry.definition.fields?.values ?? {};
  const comesAlive = (key: string) =>
    key in values && target.native.keys.includes(key) && !nativeBehaviourOf(entry).keys.includes(key);
  const omitted = new Map<string, string | null>();
  if (wantedModel && !canRun(target, wantedModel, entry)) omitted.set("model", null);
  const model = String(values.model);
  if (comesAlive("model") && model !== "inherit" && !canRun(target, model, entry)) {
    omitted.set("model", `${target.title} cannot be given this model (${model})`);
  }
  if (comesAlive("hooks")) {
    omitted.set("hooks", `${target.title} would run its hooks, which ${entry.host.title} does not`);
  }
  // The writer then sets this key afresh.
  if (userOnly && values[USER_ONLY_KEY] !== true) omitted.set(USER_ONLY_KEY, null);
  return omitted;
}

/**
 * Prints a command for another host, then reads the result back as that host's to see what was lost. The copy goes in
 * the project at `root`, or in the user's own folder if that is null.
 */
export function* convertCommand(
  entry: Entry,
  { into, hosts, respell = (parts) => parts }: CopyRequest,
  root: string | null,
  workspace: Workspace,
): Asking<Converted> {
  const command = yield* openToCopy(entry, workspace);
  const { definition } = entry;
  const { description, hint, isSkill = false } = definition;
  const asSkill = getsSkill(into, isSkill);
  const keepsKeys = asSkill && isSkill;
  const target = asSkill ? forSkills(into) : into;
  const place = yield* placeToWrite(target, root, workspace);
  const name = asSkill ? skillNameFor(definition.name) : definition.name;
  if (!name) throw new Failure("a skill's name needs a letter or a digit");

  const routing = yield* wantedRouting(entry, command, workspace);
  const folder = yield* readSkillFolder(entry);
  const losses = [...yield* lossesInAnyHost(entry, command), ...folder.losses];
  const notes = [...folder.notes];
  if (!asSkill && folder.items.length) losses.push("the other files in its skill's folder would stay behind");
  notes.push(...notesOnName(entry, name));

  const userOnly = yield* isUserOnly(entry);
  const { keepsUserOnly, policyFile } = into.skillWriter ?? {};
  if (userOnly && asSkill && !keepsUserOnly) {
    losses.push(`only a user may call it, but in ${into.title} the model could`);
  }
  const items = userOnly && policyFile ? yield* withUserOnlyPolicy(folder.items, entry, policyFile) : folder.items;

  const omitted = keepsKeys ? keysToOmit(entry, target, routing.model, userOnly) : new Map<string, null>();
  losses.push(...[...omitted.values()].filter((loss) => loss !== null));
  const keptKeys = keepsKeys ? yield* keptKeysOf(definition, name, [...omitted.keys()]) : NO_PREAMBLE;
  const model = routing.model && canRun(target, routing.model, entry) ? routing.model : null;
  const metadata = { name, description, hint, ...routing, model, isUserOnly: userOnly };
  const drafter = new Drafter(entry, metadata, keptKeys, target, place, workspace);
  const parts = respell(yield* partsToWrite(entry, command, target, workspace));
  const copy = yield* drafter.bestDraft(withPluginPaths(parts, entry, asSkill, root));
  const filled = fillPluginRoot(copy.text, entry, root, hosts);
  losses.push(...copy.losses, ...filled.losses);
  if (!losses.length && !copy.isExact) losses.push(`${target.title} has no exact way to write its template`);

  const newName = copy.entry.definition.name;
  if (nameKey(newName) !== nameKey(name)) losses.push(`${target.title} would call it /${newName}`);

  if (copy.command) {
    const { agent } = target;
    const findAgent = agent && ((id: string) => agent(id, workspace));
    const context = { entry: copy.entry, command: copy.command, workspace, findAgent, hosts: [entry.host, target] };
    losses.push(...yield* routingLosses(routing, context, keepsKeys));
    const faults = yield* lintCopy(context, entry.host);
    losses.push(...faults.losses);
    notes.push(...faults.notes, ...asSkill ? filledInSkill(into, copy.command.template.text) : []);
  }

  const dropped = keepsKeys ? [] : droppedKeys(definition, copy.entry.definition);
  if (dropped.length) notes.push(`the copy goes without ${dropped.join(", ")}`);
  const { path, source } = copy.entry;
  const { text } = filled;
  const { privateNames } = folder;
  return {
    path,
    source,
    text,
    items: asSkill ? items : null,
    privateNames,
    newName,
    place,
    definition: copy.entry.definition,
    losses,
    notes,
  };
}
