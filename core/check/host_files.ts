// Checks the files of a host that give no command: its manifests, its agents, and commands that it does not read.
import { basename, dirname } from "node:path";
import { collect } from "../base/collect.ts";
import { ancestors, below, withSlashes } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import type { HostPlace } from "../catalog/read/file_entry.ts";
import { readCandidate } from "../catalog/read/read_candidate.ts";
import { listTree } from "../collection/folder_tree.ts";
import type { Manifest } from "../collection/manifests.ts";
import type { Search } from "../collection/search.ts";
import { readMarkdown } from "../formats/front_matter.ts";
import type { Finding } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import { holds, type Reader } from "../model/place.ts";
import { RULES } from "./rules/mod.ts";
import { runEach } from "./run_rules.ts";

type Scope = Pick<Search, "workspace" | "claimed">;

/** A folder in or beside a host's folder of commands, and how to check a file in there that no host reads. */
interface WatchedFolder {
  readonly path: string;
  readonly home: HostPlace;
  readonly check: (file: SourceFile) => Asking<Finding[]>;
}

/** The names that people try for a folder of commands. */
const COMMAND_FOLDERS = ["commands", "command"];
/** Names in capitals are those of notes, such as `README.md`, and of skills. */
const NOTES_FILE = /^[A-Z_-]+\.md$/;

/** Runs each host's own rules on its manifests and marketplaces. */
export function checkManifestsByHost(manifests: readonly Manifest[], hosts: readonly Host[]): Asking<Finding[]> {
  return collect(manifests, function* ({ path, fields, failure }): Asking<Finding[]> {
    const isAt = (relative?: string) => relative !== undefined && withSlashes(path).endsWith(`/${relative}`);
    const host = hosts.find(({ packaging }) => packaging?.manifests.some(isAt) || isAt(packaging?.marketplace));
    if (!host?.lint || !fields || failure) return [];
    const method = isAt(host.packaging?.marketplace) ? "checkMarketplace" : "checkManifest";
    return yield* runEach((yield* host.lint()).rules, (rule) => rule[method]?.({ fields }));
  });
}

function* watchedFolders(home: HostPlace): Asking<WatchedFolder[]> {
  const { host, place } = home;
  if (!place.layout || place.layout.suffix !== host.writer.suffix) return [];
  if (basename(place.path) !== host.writer.folder || host.isFormatOnly) return [];
  const { rules = [], agents } = host.lint ? yield* host.lint() : {};
  const beside = (name: string) => below(dirname(place.path), name);
  // A folder such as `.github` is not the host's alone, so what else lies there may be another program's.
  const ownsParent = basename(dirname(place.path)).endsWith(host.id);
  const commandFolders = [place.path, ...ownsParent ? COMMAND_FOLDERS.map(beside) : []];

  function checkCommand(file: SourceFile): Asking<Finding[]> {
    return runEach(RULES, (rule) => rule.checkStrayCommand?.({ file, home }));
  }
  function* checkAgent(file: SourceFile): Asking<Finding[]> {
    if (!file.path.endsWith(".md")) return [];
    const { fields } = yield* readMarkdown(file, agents?.keys ?? []);
    return yield* runEach(rules, (rule) => rule.checkAgent?.({ fields }));
  }
  return [
    ...[...new Set(commandFolders)].map((path) => ({ path, home, check: checkCommand })),
    ...(agents?.folders ?? []).map((name) => ({ path: beside(name), home, check: checkAgent })),
  ];
}

/** Reads a file as a command is read, so that an untrusted project's link is not followed. */
function* checkFile(path: string, { home, check }: WatchedFolder, { workspace, claimed }: Scope): Asking<Finding[]> {
  const found = yield* inspect(path);
  if (!found || claimed.paths.has(found.real)) return [];
  let findings: Finding[] = [];
  const read: Reader = function* (file) {
    findings = yield* check(file);
    return { definitions: [] };
  };
  const place = { path, read, trustScope: home.place.trustScope, distance: 0 };
  yield* readCandidate({ ...found, path, name: "" }, { host: home.host, place, workspace });
  if (findings.length) claimed.paths.add(found.real);
  return findings;
}

/** Checks those of `files` that lie in or beside a host's folder of commands, and that none of `places` holds. */
export function* checkHostFiles(
  files: readonly string[],
  places: readonly HostPlace[],
  scope: Scope,
): Asking<Finding[]> {
  const watched = new Map((yield* collect(places, watchedFolders)).map((folder) => [folder.path, folder]));
  const placesByPath = Map.groupBy(places, ({ place }) => place.path);
  return yield* collect(files, function* (path): Asking<Finding[]> {
    const folder = ancestors(path).map((above) => watched.get(above)).find(Boolean);
    if (!folder || NOTES_FILE.test(basename(path))) return [];
    const around = ancestors(path).flatMap((above) => placesByPath.get(above) ?? []);
    if (around.some(({ place }) => holds(place, path))) return [];
    return yield* checkFile(path, folder, scope);
  });
}

/** The same for all the files in or beside these places, which no search covers. */
export function* checkAroundPlaces(places: readonly HostPlace[], scope: Scope): Asking<Finding[]> {
  const folders = yield* collect(places, watchedFolders);
  const trees = yield* collect(folders, function* ({ path }) {
    return [yield* listTree(path)];
  });
  return yield* checkHostFiles(trees.flatMap(({ files }) => files), places, scope);
}
