import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { usageError } from "../base/failure.ts";
import { isInside } from "../base/paths.ts";
import { type Asking, inspect, warn } from "../base/questions.ts";
import { nameKey } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import type { Input } from "../template/arguments.ts";
import { asSaved } from "../workspace/saved_names.ts";
import { trustBoundary, type Workspace } from "../workspace/workspace.ts";
import { BUILT_INS } from "./built_ins.ts";
import { readCatalog } from "./catalog.ts";
import type { Unreadable } from "./read/command_files.ts";
import { readFileEntries } from "./read/file_entry.ts";
import { findEntry } from "./find_entry.ts";

/** A call of a command, before the command is known. */
export interface CommandLine {
  /** The first word, less a leading slash. */
  readonly name: string;
  readonly input: Input;
  /** The first operand, if it may be the path of a command file. Only the command line can name a file. */
  readonly path?: string;
}

/** What a line calls, and the arguments that are left for it. */
export type Match =
  | { readonly kind: "file"; readonly entry: Entry; readonly input: Input }
  | { readonly kind: "built-in"; readonly name: string; readonly input: Input }
  /** Only users' code can have the name now, or a file that could not be read. */
  | { readonly kind: "not found"; readonly name: string; readonly unreadable: readonly Unreadable[] };

/** Splits a line as it is typed in a host: `/name and the rest`. */
export function splitTypedLine(line: string): CommandLine {
  const [start = "", name = ""] = /^\s*\/(\S*)/.exec(line) ?? [];
  return { name, input: { typed: line.slice(start.length), words: [] } };
}

/**
 * Takes a command's name off the operands of a call. An operand that starts with a slash is a typed line. After a
 * verb it may also be an absolute path.
 */
export function splitOperands([first = "", ...words]: readonly string[], isAfterVerb: boolean): CommandLine {
  const mayBePath = /^\.\.?[\\/]/.test(first) || (isAfterVerb && isAbsolute(first) && /\.(md|toml)$/.test(first));
  const path = mayBePath ? first : undefined;
  if (!/^\s*\//.test(first)) return { name: first, input: { typed: "", words }, path };
  const { name, input } = splitTypedLine(first);
  return { name, input: { ...input, words }, path };
}

/** A path from the command line, made absolute. Within the project its links stay in it, for the trust rules to see. */
export function* absolutePath(operand: string, workspace: Workspace): Asking<string> {
  const path = yield* asSaved(resolve(workspace.cwd, operand));
  if (isInside(trustBoundary(workspace) ?? workspace.cwd, path)) return path;
  const folder = yield* inspect(dirname(path));
  return join(folder?.real ?? dirname(path), basename(path));
}

function* entryAtPath(operand: string, hosts: readonly Host[], workspace: Workspace): Asking<Entry | null> {
  // `/notes.md` is a name unless there is such a file.
  if (isAbsolute(operand) && (yield* inspect(operand))?.kind !== "file") return null;
  const { entries, unreadable } = yield* readFileEntries(yield* absolutePath(operand, workspace), hosts, workspace);
  if (unreadable[0]) throw unreadable[0].failure;
  if (entries.length !== 1) throw usageError(`${operand} defines ${entries.length} commands; call one by its name`);
  return entries[0]!;
}

/** What follows a name in a line that starts with it. Words are counted, since Unicode forms differ in length. */
export function lineAfterName(line: string, name: string): string {
  const laterWords = name.split(/\s/).length - 1;
  return line.replace(new RegExp(`^\\S*(?:\\s\\S*){${laterWords}}`), "");
}

/** A name with spaces in it has lost its later words to the arguments. Finds the longest that a typed line starts with. */
function* matchLongName(
  { name, input }: CommandLine,
  hosts: readonly Host[],
  workspace: Workspace,
): Asking<Match | null> {
  const line = name + input.typed;
  const spelling = `${nameKey(line).replace(/\s/g, " ")} `;
  const { winners } = yield* readCatalog(hosts, workspace);
  const keys = [...winners.keys()].filter((key) => spelling.startsWith(`${key} `));
  const [key] = keys.sort((a, b) => b.length - a.length);
  if (key === undefined) return null;
  return { kind: "file", entry: winners.get(key)!, input: { ...input, typed: lineAfterName(line, key) } };
}

/** The skill in the shared folder that a host's own way of calling skills names, as in `skill:NAME`. */
function* sharedSkillCalled(name: string, hosts: readonly Host[], workspace: Workspace): Asking<Entry | undefined> {
  const prefix = hosts.find(({ skillPrefix }) => skillPrefix && name.startsWith(skillPrefix))?.skillPrefix;
  if (!prefix) return undefined;
  return (yield* findEntry(name.slice(prefix.length), hosts.filter((host) => host.isFormatOnly), workspace)).entry;
}

/** The one way from a line to a command and its arguments. A file beats a built-in, and both beat users' code. */
export function* findCommand(line: CommandLine, hosts: readonly Host[], workspace: Workspace): Asking<Match> {
  const { name, input, path } = line;
  const atPath = path ? yield* entryAtPath(path, hosts, workspace) : null;
  if (atPath) return { kind: "file", entry: atPath, input: { ...input, typed: "" } };

  const { entry, unreadable } = yield* findEntry(name, hosts, workspace);
  for (const { failure } of unreadable) yield* warn(`${failure.message}; it may define /${name}`);
  if (entry) return { kind: "file", entry, input };
  if (BUILT_INS.has(name)) return { kind: "built-in", name, input };
  const sharedSkill = yield* sharedSkillCalled(name, hosts, workspace);
  if (sharedSkill) return { kind: "file", entry: sharedSkill, input };
  const longMatch = input.typed.trim() ? yield* matchLongName(line, hosts, workspace) : null;
  return longMatch ?? { kind: "not found", name, unreadable };
}
