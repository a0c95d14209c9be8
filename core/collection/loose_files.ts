// Decides which files are commands or skills though they lie in no host's folder and no plugin, and whose they are.
import { basename, dirname } from "node:path";
import { ancestors, isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect, read } from "../base/questions.ts";
import { type CommandFiles, joinFiles, NO_FILES } from "../catalog/read/command_files.ts";
import { placeByEnding, readFileIn } from "../catalog/read/file_entry.ts";
import type { Host } from "../model/host.ts";
import { SKILL_FILE_NAME } from "../model/skill_format.ts";
import type { Search } from "./search.ts";

const COMMANDS_FOLDER = /^commands?$/;
/** A `commands` folder in one of these describes a program's commands. */
const MANUAL_FOLDER = /^(docs?|documentation|website|wiki|man)$/i;
/** Names in capitals are those of notes, such as `AGENTS.md`, and not of commands. */
const NOTES_FILE = /^[A-Z_-]+\.md$/;
const TOML_TABLE = /^\[/m;
const TOML_PROMPT = /^\ufeff?[ \t]*prompt[ \t]*=[ \t]*["']/m;

/** The text of a file, or null if it has none. A link is not read, since it may lead to something private. */
function* textUnlessLinked(path: string): Asking<string | null> {
  const found = yield* inspect(path);
  if (found?.real !== path || found.kind !== "file") return null;
  const reading = yield* read(path);
  return "text" in reading ? reading.text : null;
}

/** Among commands, a TOML file is one unless it has tables and no prompt, as `Cargo.toml` does. */
function* isTomlCommand(path: string, isAmongCommands: boolean): Asking<boolean> {
  const text = yield* textUnlessLinked(path);
  if (text === null) return isAmongCommands;
  if (isAmongCommands) return TOML_PROMPT.test(text) || !TOML_TABLE.test(text);
  const [topLevel = ""] = text.split(TOML_TABLE, 1);
  return TOML_PROMPT.test(topLevel);
}

/** Whether a file outside the hosts' folders is a command. `folders` are the names of those that lead to it. */
function* isCommand(path: string, folders: readonly string[]): Asking<boolean> {
  if (folders.some(isHiddenName)) return false;
  if (path.endsWith(".prompt.md")) return true;
  const index = folders.findIndex((name) => COMMANDS_FOLDER.test(name));
  const isAmongCommands = index >= 0 && !folders.slice(0, index).some((name) => MANUAL_FOLDER.test(name));
  if (path.endsWith(".toml")) return yield* isTomlCommand(path, isAmongCommands);
  return isAmongCommands && path.endsWith(".md") && !NOTES_FILE.test(basename(path));
}

/** The host that a folder above the file is named after, as in a repository of dotfiles. */
function hostNamedIn(path: string, folders: readonly string[], hosts: readonly Host[]): Host | undefined {
  return hosts.find(({ id, isFormatOnly, writer }) =>
    !isFormatOnly && folders.includes(id) && path.endsWith(writer.suffix)
  );
}

/** The host that spells its folder `command`, if the file lies below no `commands`. */
function hostOfSingular(folders: readonly string[], { hosts, workspace }: Search): Host | undefined {
  if (folders.includes("commands")) return undefined;
  return hosts.find((host) => host.places(workspace).some(({ path }) => basename(path) === "command"));
}

function readSkill(path: string, { hosts, trustScope, workspace }: Search): Asking<CommandFiles> {
  const formats = hosts.filter(({ isFormatOnly }) => isFormatOnly);
  return readFileIn({ ...placeByEnding(path, trustScope, formats.length ? formats : hosts, workspace), workspace });
}

function hasMarkdownCommands({ isFormatOnly, writer }: Host): boolean {
  return !isFormatOnly && writer.suffix.endsWith(".md");
}

function* readCommand(path: string, folders: readonly string[], search: Search): Asking<CommandFiles> {
  const { hosts, trustScope, workspace } = search;
  const byEnding = placeByEnding(path, trustScope, hosts, workspace);
  if (!path.endsWith(".md") || path.endsWith(".prompt.md")) {
    const isOwn = path.endsWith(byEnding.host.writer.suffix);
    return isOwn ? yield* readFileIn({ ...byEnding, workspace }) : NO_FILES;
  }
  const named = hosts.length === 1 ? hosts[0] : hostNamedIn(path, folders, hosts);
  const usual = hosts.find(({ packaging }) => packaging?.ownsLooseCommands) ?? byEnding.host;
  const host = named ?? hostOfSingular(folders, search) ?? usual;
  if (!hasMarkdownCommands(host)) return NO_FILES;
  const files = yield* readFileIn({ host, place: { ...byEnding.place, read: host.read }, workspace });
  return { ...files, entries: files.entries.map((entry) => ({ ...entry, isHostGuessed: !named })) };
}

/** Reads the commands and skills of a search that are not claimed yet. */
export function* readLooseFiles(search: Search): Asking<CommandFiles> {
  const { tree, trustScope: { project }, claimed } = search;
  const skillFolders = new Set(tree.files.filter((path) => basename(path) === SKILL_FILE_NAME).map(dirname));
  // A skill's other files are its own, unless the whole project is that skill.
  const isInSkill = (path: string) => ancestors(path).some((above) => above !== project && skillFolders.has(above));
  const start = COMMANDS_FOLDER.test(basename(project)) ? dirname(project) : project;

  const parts: CommandFiles[] = [];
  for (const path of tree.files) {
    if (claimed.paths.has(path) || !isInside(start, path)) continue;
    const folders = relativePath(start, path).split("/").slice(0, -1);
    if (basename(path) === SKILL_FILE_NAME) {
      parts.push(yield* readSkill(path, search));
    } else if ((yield* isCommand(path, folders)) && !isInSkill(path)) {
      parts.push(yield* readCommand(path, folders, search));
    }
  }
  const files = joinFiles(parts);
  return { ...files, entries: files.entries.map((entry) => ({ ...entry, isLoose: true })) };
}
