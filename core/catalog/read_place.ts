import { asFailure, EXIT, Failure } from "../base/failure.ts";
import { type Asking, inspect, isTrusted, type PathInfo } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import { broken, type Command, nameKey } from "../model/command.ts";
import type { Host } from "../model/host.ts";
import { HAND_PLACED } from "../model/origin.ts";
import { type FileContents, isInForce, type Place } from "../model/place.ts";
import { isWithheld } from "../workspace/private_paths.ts";
import { readSource } from "../workspace/read_source.ts";
import { requireTrust } from "../workspace/trust.ts";
import { showPath, type Workspace } from "../workspace/workspace.ts";
import type { CommandFiles } from "./command_files.ts";
import { type Candidate, filesIn, filesNamed } from "./files_in.ts";
import { isGenerated } from "./generated.ts";

/** A host's places. In a repository at home, a folder that is both the project's and the user's is the user's. */
export function placesOf(host: Host, workspace: Workspace): Place[] {
  const places = host.places(workspace);
  const users = new Set(places.filter(({ trustScope }) => trustScope.kind === "user").map(({ path }) => path));
  return places.filter(({ trustScope, path }) => trustScope.kind === "user" || !users.has(path));
}

/** The failure for an untrusted project's link to somewhere private, or null if the link may be followed. */
function* blockedLink(
  workspace: Workspace,
  { trustScope }: Place,
  path: string,
  found: PathInfo,
): Asking<Failure | null> {
  const { real } = found;
  if (path === real || !(yield* isWithheld(workspace, trustScope, found))) return null;
  if (yield* isTrusted(trustScope.owner)) return null;
  const reason = `${
    showPath(workspace, trustScope, path)
  } is a link to ${real}, which is read only after \`slash trust\``;
  return new Failure(reason, undefined, EXIT.needsTrust);
}

/** Where a file is being looked at. */
interface Site {
  readonly host: Host;
  readonly place: Place;
  readonly workspace: Workspace;
}

function sourceOf(candidate: Candidate, { place, workspace }: Site): Asking<SourceFile> {
  return readSource(workspace, place.trustScope, candidate.path, candidate);
}

function* openAfterTrust(candidate: Candidate, site: Site): Asking<Command> {
  const { place, workspace } = site;
  yield* requireTrust(workspace, place.trustScope.owner, [`read ${candidate.real}`]);
  return yield* (yield* place.read(yield* sourceOf(candidate, site), candidate.name, workspace)).definitions[0]!.open();
}

/** Adds what one file defines to `findings`. `mention` is text without which the file is of no interest. */
export function* readCandidate(candidate: Candidate, site: Site, files: CommandFiles, mention = ""): Asking<void> {
  const [{ path, real, name }, { host, place, workspace }] = [candidate, site];
  const { trustScope, distance, layout, text, origin = HAND_PLACED } = place;
  let file: SourceFile | undefined;
  let contents: FileContents;
  try {
    const blocked = path === real ? null : yield* blockedLink(workspace, place, path, candidate);
    if (blocked && !layout) throw blocked;
    if (blocked) {
      contents = { definitions: [{ ...broken(name, blocked), open: () => openAfterTrust(candidate, site) }] };
    } else {
      file = text ? { path, source: path, trustScope, text } : yield* sourceOf(candidate, site);
      contents = file.text.includes(mention) ? yield* place.read(file, name, workspace) : { definitions: [] };
    }
  } catch (error) {
    const failure = asFailure(error);
    contents = layout ? { definitions: [broken(name, failure)] } : { definitions: [], failure };
  }
  const [source, generated] = [file?.source ?? showPath(workspace, trustScope, path), isGenerated(file?.text ?? "")];
  for (const definition of contents.definitions) {
    files.entries.push({ definition, host, trustScope, distance, origin, path, source, generated });
  }
  const hidesName = layout?.foundBy === "contents" && mention ? contents.definitions[0]?.failure : null;
  const failure = contents.failure ?? hidesName;
  if (failure) files.unreadable.push({ path, failure, trustScope, distance });
}

/** What a place defines. Given a name, reads only the files that could define it; the result may still have others. */
export function* readPlace(host: Host, place: Place, workspace: Workspace, name?: string): Asking<CommandFiles> {
  const files: CommandFiles = { entries: [], unreadable: [] };
  const { path, layout, trustScope, distance } = place;
  const found = place.text ? { kind: "file", real: path } as const : yield* inspect(path);
  if (!found || (found.kind === "folder") !== Boolean(layout) || !(yield* isInForce(place))) return files;

  function* mayEnter(path: string, real: string): Asking<boolean> {
    const failure = yield* blockedLink(workspace, place, path, { kind: "folder", real });
    if (failure) files.unreadable.push({ path, failure, trustScope, distance });
    return !failure;
  }

  let foundBy = layout?.foundBy ?? "path";
  let candidates: Candidate[] = [];
  if (!layout) candidates = [{ ...found, path, name: "" }];
  else if (name !== undefined && foundBy === "path") candidates = yield* filesNamed(path, layout, name);
  if (layout?.hasAliases && !candidates.length) foundBy = "contents";
  if (layout && (name === undefined || foundBy !== "path") && (yield* mayEnter(path, found.real))) {
    candidates = yield* filesIn(path, found.real, layout, mayEnter);
  }

  const key = name === undefined ? null : nameKey(name);
  for (const file of candidates) {
    const mayBeOther = layout && key !== null && nameKey(file.name) !== key;
    if (mayBeOther && foundBy !== "contents") continue;
    yield* readCandidate(file, { host, place, workspace }, files, mayBeOther ? key.split("/").at(-1) : "");
  }
  return files;
}
