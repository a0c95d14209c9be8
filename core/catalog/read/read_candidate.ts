import { asFailure, EXIT, Failure } from "../../base/failure.ts";
import { type Asking, isTrusted, type PathInfo } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import { isAscii } from "../../base/spelling.ts";
import { brokenDefinition, type Command } from "../../model/command.ts";
import type { Entry } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import { HAND_PLACED } from "../../model/origin.ts";
import type { FileContents, Place } from "../../model/place.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import { readSource } from "../../workspace/read_source.ts";
import { requireTrust } from "../../workspace/trust.ts";
import { showPath, type Workspace } from "../../workspace/workspace.ts";
import { type CommandFiles, NO_FILES, type Unreadable } from "./command_files.ts";
import type { Candidate } from "./files_in.ts";
import { isGenerated } from "./generated.ts";
import { savedLinkTarget } from "./saved_link.ts";

/** As on Linux, a longer chain of links is taken for a loop. */
const MOST_LINKS = 40;

/** The place in which a file is being looked at. */
export interface PlaceContext {
  readonly host: Host;
  readonly place: Place;
  readonly workspace: Workspace;
}

/** The failure for an untrusted project's link to somewhere private. Null if the link may be followed. */
export function* blockedLink(
  { place, workspace }: PlaceContext,
  path: string,
  target: PathInfo,
): Asking<Failure | null> {
  const { trustScope } = place;
  if (path === target.real || !(yield* isWithheld(workspace, trustScope, target))) return null;
  if (yield* isTrusted(trustScope.owner)) return null;
  const link = showPath(workspace, trustScope, path);
  const reason = `${link} is a link to ${target.real}, which is read only after \`slash trust\``;
  return new Failure(reason, undefined, EXIT.needsTrust);
}

export function unreadableAt({ host, place }: PlaceContext, path: string, failure: Failure): Unreadable {
  const { trustScope, distance, origin = HAND_PLACED } = place;
  return { host, origin, path, failure, trustScope, distance };
}

/** What a candidate's path leads to: a file that has been read, or one that may not be read yet. */
type Reached =
  | { readonly real: string; readonly file: SourceFile; readonly savedLink?: SourceFile }
  | { readonly real: string; readonly blocked: Failure };

/** Reads a candidate, through any links that were saved as text. Null for such a link that dangles or loops. */
function* reach(candidate: Candidate, context: PlaceContext): Asking<Reached | null> {
  const { path } = candidate;
  const { place: { trustScope, text }, workspace } = context;
  let savedLink: SourceFile | undefined;
  let target: PathInfo = candidate;
  for (let links = 0; links <= MOST_LINKS; links++) {
    const { real } = target;
    const blocked = yield* blockedLink(context, path, target);
    if (blocked) return { real, blocked };
    if (text) return { real, file: { path, source: path, trustScope, text } };
    const file = yield* readSource(workspace, trustScope, savedLink ? real : path, target);
    const next = yield* savedLinkTarget(file.text, target);
    if (next === "nowhere") return null;
    if (!next) {
      // The link's path names the command. Without its `original`, the text can never be written back over the link.
      return savedLink ? { real, savedLink, file: { ...file, path, original: undefined } } : { real, file };
    }
    savedLink ??= file;
    target = next;
  }
  return null;
}

/** Opens the command at the end of a link, and first gets trust if the link needs that. */
function* openThroughLink(candidate: Candidate, context: PlaceContext): Asking<Command> {
  const { place, workspace } = context;
  let reached = yield* reach(candidate, context);
  if (reached && "blocked" in reached) {
    yield* requireTrust(workspace, place.trustScope.owner, [`read ${reached.real}`]);
    reached = yield* reach(candidate, context);
  }
  if (!reached) throw new Failure(`${showPath(workspace, place.trustScope, candidate.path)} is a link to nothing`);
  if ("blocked" in reached) throw reached.blocked;
  const { definitions } = yield* place.read(reached.file, candidate.name, workspace);
  return yield* definitions[0]!.open();
}

/** What a file defines, and what was learnt of the file in reading it. */
type Contents = FileContents & Partial<Pick<Entry, "generated" | "real" | "savedLinks">>;

/** What a file defines. A file that fails keeps the name that its path gives it, if any. */
function* contentsOf(candidate: Candidate, context: PlaceContext, requiredText: string): Asking<Contents> {
  const { name } = candidate;
  const open = () => openThroughLink(candidate, context);
  let generated = false;
  try {
    const reached = yield* reach(candidate, context);
    if (!reached) return { definitions: [] };
    if ("blocked" in reached) {
      if (!name) throw reached.blocked;
      return { definitions: [{ ...brokenDefinition(name, reached.blocked), open }], real: reached.real };
    }
    const { file, real, savedLink } = reached;
    const searched = isAscii(requiredText) ? file.text : file.text.normalize();
    if (!searched.includes(requiredText)) return { definitions: [] };
    generated = isGenerated(file.text);
    const { definitions, failure } = yield* context.place.read(file, name, context.workspace);
    if (!savedLink) return { definitions, failure, generated };
    // `convert` learns whose text a copy would hold from the files that opening reads, so the link is followed then too.
    return {
      definitions: definitions.map((each) => ({ ...each, open })),
      failure,
      generated,
      real,
      savedLinks: [savedLink],
    };
  } catch (error) {
    const failure = asFailure(error);
    return name ? { definitions: [brokenDefinition(name, failure)], generated } : { definitions: [], failure };
  }
}

/** What one file defines. A file that does not have `requiredText` is of no interest, and is not parsed. */
export function* readCandidate(candidate: Candidate, context: PlaceContext, requiredText = ""): Asking<CommandFiles> {
  const { path } = candidate;
  const { host, place: { trustScope, distance, layout, origin = HAND_PLACED }, workspace } = context;
  const contents = yield* contentsOf(candidate, context, requiredText);
  const { definitions, failure, generated = false, real = candidate.real, savedLinks } = contents;
  // A copy in another checkout is left to that checkout, so that `convert` can never refresh or remove it from here.
  if (generated && trustScope.isBorrowed) return NO_FILES;
  const source = definitions.length ? showPath(workspace, trustScope, path) : "";
  const reread = (file: SourceFile) => context.place.read(file, candidate.name, workspace);
  const entries = definitions.map((definition): Entry => (
    { definition, host, trustScope, distance, origin, path, real, source, generated, reread, savedLinks }
  ));
  // A broken file that names itself may have the name that is wanted.
  const lostName = layout?.foundBy === "contents" && requiredText ? definitions[0]?.failure : null;
  const problem = failure ?? lostName;
  return { entries, unreadable: problem ? [unreadableAt(context, path, problem)] : [] };
}
