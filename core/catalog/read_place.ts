import { type Asking, type Found, inspect, isTrusted, permit } from "../ask.ts";
import { broken, type Command, nameKey } from "../command.ts";
import { asFailure, EXIT, Failure } from "../failure.ts";
import { isWithheld, readSource } from "../guard.ts";
import { type Contents, type Host, isInForce, type Place } from "../host.ts";
import type { SourceFile } from "../source.ts";
import { showPath, type World } from "../world.ts";
import { type Findings, isGenerated } from "./entry.ts";
import { type Candidate, filesIn, filesNamed } from "./files_in.ts";

/** A host's places. In a repository at home, a folder that is both the project's and the user's is the user's. */
export function placesOf(host: Host, world: World): Place[] {
  const places = host.places(world);
  const users = new Set(places.filter(({ ground }) => ground.scope === "user").map(({ path }) => path));
  return places.filter(({ ground, path }) => ground.scope === "user" || !users.has(path));
}

/** The failure for an untrusted project's link to somewhere private, or null if the link may be followed. */
function* blockedLink(world: World, { ground }: Place, path: string, found: Found): Asking<Failure | null> {
  const { real } = found;
  if (path === real || !(yield* isWithheld(ground, found))) return null;
  if (yield* isTrusted(ground.owner)) return null;
  const reason = `${showPath(world, ground, path)} is a link to ${real}, which is read only after \`slash trust\``;
  return new Failure(reason, undefined, EXIT.needsTrust);
}

/** Where a file is being looked at. */
interface Site {
  readonly host: Host;
  readonly place: Place;
  readonly world: World;
}

function sourceOf(candidate: Candidate, { place, world }: Site): Asking<SourceFile> {
  return readSource(world, place.ground, candidate.path, candidate);
}

function* openAfterTrust(candidate: Candidate, site: Site): Asking<Command> {
  const { place, world } = site;
  yield* permit(place.ground.owner, [`read ${candidate.real}`]);
  return yield* (yield* place.read(yield* sourceOf(candidate, site), candidate.name, world)).definitions[0]!.open();
}

/** Adds what one file defines to `findings`. `mention` is text without which the file is of no interest. */
export function* readCandidate(candidate: Candidate, site: Site, findings: Findings, mention = ""): Asking<void> {
  const [{ path, real, name }, { host, place, world }] = [candidate, site];
  const { ground, distance, layout, text } = place;
  let file: SourceFile | undefined;
  let contents: Contents;
  try {
    const blocked = path === real ? null : yield* blockedLink(world, place, path, candidate);
    if (blocked && !layout) throw blocked;
    if (blocked) {
      contents = { definitions: [{ ...broken(name, blocked), open: () => openAfterTrust(candidate, site) }] };
    } else {
      file = text ? { path, source: path, ground, text } : yield* sourceOf(candidate, site);
      contents = file.text.includes(mention) ? yield* place.read(file, name, world) : { definitions: [] };
    }
  } catch (error) {
    const failure = asFailure(error);
    contents = layout ? { definitions: [broken(name, failure)] } : { definitions: [], failure };
  }
  const [source, generated] = [file?.source ?? showPath(world, ground, path), isGenerated(file?.text ?? "")];
  for (const definition of contents.definitions) {
    findings.entries.push({ definition, host, ground, distance, path, source, generated });
  }
  const hidesName = layout?.foundBy === "contents" && mention ? contents.definitions[0]?.failure : null;
  const failure = contents.failure ?? hidesName;
  if (failure) findings.unreadable.push({ path, failure, ground, distance });
}

/** What a place defines. Given a name, reads only the files that could define it; the result may still have others. */
export function* readPlace(host: Host, place: Place, world: World, name?: string): Asking<Findings> {
  const findings: Findings = { entries: [], unreadable: [] };
  const { path, layout, ground, distance } = place;
  const found = place.text ? { kind: "file", real: path } as const : yield* inspect(path);
  if (!found || (found.kind === "folder") !== Boolean(layout) || !(yield* isInForce(place))) return findings;

  function* mayEnter(path: string, real: string): Asking<boolean> {
    const failure = yield* blockedLink(world, place, path, { kind: "folder", real });
    if (failure) findings.unreadable.push({ path, failure, ground, distance });
    return !failure;
  }

  let foundBy = layout?.foundBy ?? "path";
  let files: Candidate[] = [];
  if (!layout) files = [{ ...found, path, name: "" }];
  else if (name !== undefined && foundBy === "path") files = yield* filesNamed(path, layout, name);
  if (layout?.hasAliases && !files.length) foundBy = "contents";
  if (layout && (name === undefined || foundBy !== "path") && (yield* mayEnter(path, found.real))) {
    files = yield* filesIn(path, found.real, layout, mayEnter);
  }

  const key = name === undefined ? null : nameKey(name);
  for (const file of files) {
    const mayBeOther = layout && key !== null && nameKey(file.name) !== key;
    if (mayBeOther && foundBy !== "contents") continue;
    yield* readCandidate(file, { host, place, world }, findings, mayBeOther ? key.split("/").at(-1) : "");
  }
  return findings;
}
