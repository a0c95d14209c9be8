// A live copy holds none of its original's template. It has the agent run slash, and follow what that prints.
import { Failure } from "../../base/failure.ts";
import { isInside, relativePath } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { placesOfPlugin, PLUGIN_SOURCE } from "../../collection/pinned_commands.ts";
import type { Command } from "../../model/command.ts";
import { type Entry, unprefixedName } from "../../model/entry.ts";
import { holds, type Place } from "../../model/place.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import type { Catalogs } from "../catalogs.ts";
import type { Conversion } from "../conversion.ts";
import { forSkills, placeToWrite } from "../destination.ts";
import { notesOnName, skillNameFor } from "../names.ts";
import { isUserOnly, withUserOnlyPolicy } from "../skills/user_only.ts";
import { NO_PREAMBLE } from "./command_file.ts";
import { type Converted, wantedRouting } from "./convert_command.ts";
import { Drafter } from "./drafter.ts";
import { type LiveCall, liveText } from "./live_text.ts";

/** The keys that set how a host runs a command, and that no prompt can carry. */
const HOST_KEYS = ["allowed-tools", "hooks"];

/** Where the original lies, in words that hold in every checkout of the project that has the copy. */
function* sourceOf(entry: Entry, { trustScope }: Place, catalogs: Catalogs, workspace: Workspace): Asking<string> {
  const { host, origin, path } = entry;
  const { kind } = trustScope;
  const project = entry.trustScope.isBorrowed ? entry.trustScope.owner : trustScope.project;
  if (kind === "project" && isInside(project, path)) return `./${relativePath(project, path)}`;
  if (origin.kind === "plugin") {
    const installed = yield* placesOfPlugin(catalogs.withRecordsKept(host), origin.name, workspace);
    if (installed.some((place) => !place.off && holds(place, path))) return PLUGIN_SOURCE + origin.name;
  }
  return kind === "project" ? relativePath(project, path) : showPath(workspace, trustScope, path);
}

/** The call for an original. It is tried here, so that no copy is written whose call would find something else. */
function* callFor(entry: Entry, place: Place, catalogs: Catalogs, workspace: Workspace): Asking<LiveCall> {
  const source = yield* sourceOf(entry, place, catalogs, workspace);
  const inSource = yield* catalogs.inSource(entry.host, source);
  const inFile = inSource.filter(({ real }) => real === entry.real);
  const found = inFile.length === 1 ? inFile[0] : inFile.find((each) => unprefixedName(each) === unprefixedName(entry));
  const name = found ? unprefixedName(found) : "";
  const answering = inSource.find((each) => unprefixedName(each) === name);
  if (!found || answering !== found || found.definition.text !== entry.definition.text) {
    throw new Failure(`no call of slash would be sure to find it in ${source}`);
  }
  if (/\p{Cc}/u.test(source + name)) {
    throw new Failure("its name or path has a control character, which no agent types");
  }
  return { host: entry.host.id, source, name };
}

/** A note of what shapes a run in the original's host, and is no part of the text that slash prints. */
function* unheededSettings(entry: Entry, command: Command, workspace: Workspace): Asking<string[]> {
  const routing = yield* wantedRouting(entry, command, workspace);
  const names = [
    ...(["agent", "model", "subtask"] as const).filter((key) => routing[key]),
    ...HOST_KEYS.filter((key) => entry.definition.fields?.values[key]),
  ];
  return names.length ? [`a live copy runs in the agent's own session, without its ${names.join(", ")}`] : [];
}

/** Drafts a live copy for a host that has skills, in the project at `root`, or in the user's folder if that is null. */
export function* liveCopy(
  entry: Entry,
  { into, catalogs }: Pick<Conversion, "into" | "catalogs">,
  root: string | null,
  workspace: Workspace,
): Asking<Converted> {
  const { definition } = entry;
  const { keepsUserOnly, takesCommands, policyFile } = into.skillWriter!;
  const command = yield* definition.open();
  const userOnly = yield* isUserOnly(entry);
  // An agent that asks leave to run slash does not show the blocks, and only a skill was written for a model to start.
  const mustBeAsked = !definition.isSkill && command.template.nodes.some(({ kind }) => kind === "block");
  // Where the model can call every skill, a command is what only a user can call.
  const asSkill = !userOnly || Boolean(keepsUserOnly || takesCommands);
  const target = asSkill ? forSkills(into) : into;
  const place = yield* placeToWrite(target, root, workspace);
  const name = skillNameFor(definition.name);
  if (!name) throw new Failure("a skill's name needs a letter or a digit");

  const call = yield* callFor(entry, place, catalogs, workspace);
  const { description, hint } = definition;
  const isHiddenFromModel = userOnly || mustBeAsked;
  const metadata = { name, description, hint, agent: null, model: null, subtask: false, isUserOnly: isHiddenFromModel };
  const drafter = new Drafter(entry, metadata, NO_PREAMBLE, target, place, workspace);
  const template = liveText(call, mustBeAsked);
  const { text, entry: { path, source, definition: drafted }, command: readBack } = yield* drafter.bestDraft([
    { kind: "text", text: template },
  ]);
  // A backslash or a break that keeps the host from reading the call as syntax could reach the shell.
  const isMangled = !readBack?.template.text.includes(template) || into.skillWriter?.mayFill?.test(template);
  if (isMangled) throw new Failure(`${into.title} would take a part of its name or path for syntax`);

  const isOpenToModel = asSkill && !keepsUserOnly;
  const losses = userOnly && isOpenToModel ? [`only a user may call it, but in ${into.title} the model could`] : [];
  const notes = yield* unheededSettings(entry, command, workspace);
  notes.push(...notesOnName(entry, name));
  if (call.source.startsWith("../")) notes.push(`the copy works only where ${call.source} lies beside the project`);
  if (mustBeAsked && isOpenToModel) notes.push(`it has shell blocks, and in ${into.title} the model can choose it`);
  const policy = isHiddenFromModel && policyFile ? yield* withUserOnlyPolicy([], entry, policyFile) : [];
  const items = asSkill ? policy : null;
  return {
    path,
    source,
    text,
    items,
    privateNames: [],
    newName: name,
    place,
    definition: drafted,
    losses,
    notes,
    isLive: true,
  };
}
