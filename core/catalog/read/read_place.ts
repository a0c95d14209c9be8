import { dirname } from "node:path";
import { type Asking, inspect, type PathInfo } from "../../base/questions.ts";
import { nameKey } from "../../model/command.ts";
import type { Host } from "../../model/host.ts";
import { isInForce, type Layout, type Place, withMainCheckout } from "../../model/place.ts";
import { isSkillFile } from "../../model/skill_format.ts";
import { existsAsSpelt } from "../../workspace/saved_names.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type CommandFiles, joinFiles, NO_FILES, type Unreadable } from "./command_files.ts";
import { filesIn, filesNamed } from "./files_in.ts";
import { blockedLink, type PlaceContext, readCandidate, unreadableAt } from "./read_candidate.ts";

/** A borrowed place is never among a host's own `places`, since those also say where new files go. */
function withBorrowed(places: Place[], workspace: Workspace): Place[] {
  if (!workspace.mainCheckout) return places;
  return places.flatMap((place) => place.fallsBackToMainCheckout ? withMainCheckout(place, workspace) : place);
}

/**
 * A host's places. In a repository at home, a folder that is both the project's and the user's is the user's. `isAlone`
 * says that no other host is read.
 */
export function placesOf(host: Host, workspace: Workspace, isAlone = false): Place[] {
  const places = withBorrowed(host.places(workspace), workspace).filter((place) => isAlone || !place.listedBy);
  const usersPaths = new Set(places.filter(({ trustScope }) => trustScope.kind === "user").map(({ path }) => path));
  return places.filter(({ trustScope, path }) => trustScope.kind === "user" || !usersPaths.has(path));
}

/** What lies at a place, or null if it is missing, of the wrong kind or not in force. */
function* inspectPlace(place: Place): Asking<PathInfo | null> {
  if (place.text) return { kind: "file", real: place.path };
  // Many places share one host's folder, which is usually missing. An answer is remembered, so this saves most calls.
  if (!(yield* inspect(dirname(place.path)))) return null;
  const found = yield* inspect(place.path);
  // A disk that ignores letter case finds `skill.md` too, which is no skill.
  if (found && isSkillFile(place.path) && !(yield* existsAsSpelt(place.path))) return null;
  const isRightKind = found && (found.kind === "folder") === Boolean(place.layout);
  return isRightKind && (yield* isInForce(place)) ? found : null;
}

/**
 * Reads the files below a folder. With a `key`, files whose path gives another name are passed over, or, if they can
 * name themselves, are parsed only where they mention it.
 */
function* readFolder(context: PlaceContext, folder: PathInfo, layout: Layout, key?: string): Asking<CommandFiles> {
  const { path } = context.place;
  const blocked: Unreadable[] = [];
  function* mayFollow(link: string, target: PathInfo): Asking<boolean> {
    const failure = yield* blockedLink(context, link, target);
    if (failure) blocked.push(unreadableAt(context, link, failure));
    return !failure;
  }
  const candidates = (yield* mayFollow(path, folder))
    ? yield* filesIn({ path, real: folder.real }, layout, mayFollow)
    : [];

  const namesItself = layout.foundBy === "contents" || layout.ownName;
  const first: CommandFiles[] = [{ entries: [], unreadable: blocked }];
  const renamed: CommandFiles[] = [];
  for (const candidate of candidates) {
    const pathKey = nameKey(candidate.name);
    const isOther = key !== undefined && pathKey !== key;
    if (isOther && !namesItself) continue;
    const mention = layout.respellsOwnName ? "name" : key?.split("/").at(-1);
    // An alias may be the name that the path gives with a prefix, and the text need not mention that name.
    const isPrefixed = key?.endsWith(`/${pathKey}`);
    const files = yield* readCandidate(candidate, context, isOther && !isPrefixed ? mention : "");
    // A search by path stops at the file whose path spells the name, so that file must win in a listing too.
    const isRenamed = !layout.foundBy && files.entries.some(({ definition }) => nameKey(definition.name) !== pathKey);
    (isRenamed ? renamed : first).push(files);
  }
  return joinFiles([...first, ...renamed]);
}

/**
 * What a place defines. Given a name, only the files are read that could have that as their first name, or
 * `withAliases` as any name. The result may have other commands too.
 */
export function* readPlace(context: PlaceContext, name?: string, withAliases = false): Asking<CommandFiles> {
  const { path, layout } = context.place;
  const found = yield* inspectPlace(context.place);
  if (!found) return NO_FILES;
  if (!layout) return yield* readCandidate({ ...found, path, name: context.place.name ?? "" }, context);
  if (name === undefined) return yield* readFolder(context, found, layout);

  const key = nameKey(name);
  if ((layout.foundBy ?? "path") === "path") {
    const parts: CommandFiles[] = [];
    for (const candidate of yield* filesNamed(path, layout, key)) {
      if (nameKey(candidate.name) === key) parts.push(yield* readCandidate(candidate, context));
    }
    const files = joinFiles(parts);
    const hasName = files.entries.some(({ definition }) => nameKey(definition.name) === key);
    const mayBeElsewhere = layout.ownName === "replaces" || (layout.ownName && withAliases);
    if (!mayBeElsewhere || (hasName && !withAliases)) return files;
  }
  return yield* readFolder(context, found, layout, key);
}
