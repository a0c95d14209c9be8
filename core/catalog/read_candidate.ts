import { asFailure, EXIT, Failure } from "../base/failure.ts";
import { type Asking, isTrusted, type PathInfo } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import { brokenDefinition, type Command } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { HAND_PLACED } from "../model/origin.ts";
import type { FileContents, Place } from "../model/place.ts";
import { isWithheld } from "../workspace/private_paths.ts";
import { readSource } from "../workspace/read_source.ts";
import { requireTrust } from "../workspace/trust.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import type { CommandFiles, Unreadable } from "./command_files.ts";
import type { Candidate } from "./files_in.ts";
import { isGenerated } from "./generated.ts";

/** The place in which a file is being looked at. */
export interface Site {
  readonly host: Host;
  readonly place: Place;
  readonly workspace: Workspace;
}

/** The failure for an untrusted project's link to somewhere private. Null if the link may be followed. */
export function* blockedLink({ place, workspace }: Site, path: string, target: PathInfo): Asking<Failure | null> {
  const { trustScope } = place;
  if (path === target.real || !(yield* isWithheld(workspace, trustScope, target))) return null;
  if (yield* isTrusted(trustScope.owner)) return null;
  const link = showPath(workspace, trustScope, path);
  const reason = `${link} is a link to ${target.real}, which is read only after \`slash trust\``;
  return new Failure(reason, undefined, EXIT.needsTrust);
}

export function unreadableAt({ host, place }: Site, path: string, failure: Failure): Unreadable {
  const { trustScope, distance, origin = HAND_PLACED } = place;
  return { host, origin, path, failure, trustScope, distance };
}

function* sourceOf(candidate: Candidate, { place, workspace }: Site): Asking<SourceFile> {
  const { path } = candidate;
  const { trustScope, text } = place;
  return text ? { path, source: path, trustScope, text } : yield* readSource(workspace, trustScope, path, candidate);
}

function* openAfterTrust(candidate: Candidate, site: Site): Asking<Command> {
  const { place, workspace } = site;
  yield* requireTrust(workspace, place.trustScope.owner, [`read ${candidate.real}`]);
  const { definitions } = yield* place.read(yield* sourceOf(candidate, site), candidate.name, workspace);
  return yield* definitions[0]!.open();
}

/** What a file defines, and whether it is a copy. A file that fails keeps the name that its path gives it, if any. */
function* contentsOf(
  candidate: Candidate,
  site: Site,
  requiredText: string,
): Asking<FileContents & { generated?: boolean }> {
  const { path, name } = candidate;
  let generated = false;
  try {
    const blocked = yield* blockedLink(site, path, candidate);
    if (blocked && !name) throw blocked;
    if (blocked) {
      return { definitions: [{ ...brokenDefinition(name, blocked), open: () => openAfterTrust(candidate, site) }] };
    }
    const file = yield* sourceOf(candidate, site);
    if (!file.text.includes(requiredText)) return { definitions: [] };
    generated = isGenerated(file.text);
    return { ...yield* site.place.read(file, name, site.workspace), generated };
  } catch (error) {
    const failure = asFailure(error);
    return name ? { definitions: [brokenDefinition(name, failure)], generated } : { definitions: [], failure };
  }
}

/** What one file defines. A file that does not have the text `mention` is of no interest, and is not parsed. */
export function* readCandidate(candidate: Candidate, site: Site, requiredText = ""): Asking<CommandFiles> {
  const { path, real } = candidate;
  const { host, place: { trustScope, distance, layout, origin = HAND_PLACED }, workspace } = site;
  const { definitions, failure, generated = false } = yield* contentsOf(candidate, site, requiredText);
  const source = definitions.length ? showPath(workspace, trustScope, path) : "";
  const reread = (file: SourceFile) => site.place.read(file, candidate.name, workspace);
  const entries = definitions.map((definition): Entry => (
    { definition, host, trustScope, distance, origin, path, real, source, generated, reread }
  ));
  // A broken file that names itself may have the name that is wanted.
  const lostName = layout?.foundBy === "contents" && requiredText ? definitions[0]?.failure : null;
  const problem = failure ?? lostName;
  return { entries, unreadable: problem ? [unreadableAt(site, path, problem)] : [] };
}
