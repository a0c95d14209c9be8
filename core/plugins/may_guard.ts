// A file that failed to load cannot be asked what it would have registered, so its source is read instead.
import { dirname, join, resolve } from "node:path";
import { Failure } from "../base/failure.ts";
import { isHiddenName } from "../base/paths.ts";
import { type Asking, inspect, list, type PathInfo } from "../base/questions.ts";
import type { CodeFile } from "../model/code/plugin_protocol.ts";
import { readSource } from "../workspace/read_source.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { importsIn } from "./may_listen.ts";

/** How each kind of file names what can refuse a tool's call or change its result. */
const GUARD = {
  mod: /\.\s*permissions\b|\bpermissions\s*\??\.\s*register|[{,["']\s*permissions\s*[,:}"']|\btool_(?:start|end)\b/,
  plugin: /\bexecute\.(?:before|after)\b/,
};
/** A file that leaves its exports to another module. */
const REEXPORT = /\bexport\s*(?:\*|\{[^{}]*\})\s*from\b|\bexport\s+default\s+\w+\s*(?:;|$)|\bexports\s*=\s*require\b/m;
/** The head of a function that may be given the host's API, with the name of its first parameter in the group. */
const ENTRY_POINT = /\b(?:export|setup)\b[^(){};\n]{0,200}\(\s*(\w+)/g;
/** A call whose first argument is a plain name, which is in the group. */
const CALL_WITH_NAME = /\w\(\s*(\w+)\s*[,)]/g;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const ENDINGS = ["", ".ts", ".tsx", ".js", ".mjs", ".cjs"];

/** Whether a source passes the host's API to another function, as in `export default (api) => protect(api)`. */
function passesApiOn(source: string): boolean {
  const apiNames = new Set(Array.from(source.matchAll(ENTRY_POINT), ([, name]) => name));
  const calls = source.replace(ENTRY_POINT, "").matchAll(CALL_WITH_NAME);
  return Array.from(calls).some(([, argument]) => apiNames.has(argument));
}

function* findImported(specifier: string, importer: string): Asking<string | null> {
  if (!/^[./]/.test(specifier)) return null;
  const path = resolve(dirname(importer), specifier);
  for (const candidate of [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")]) {
    if (yield* inspect(candidate)) return candidate;
  }
  return null;
}

/** The scripts and folders in a folder, without the packages that it depends on. */
function* codeIn(folder: string): Asking<string[]> {
  const entries = (yield* list(folder)).filter(({ name }) => name !== "node_modules" && !isHiddenName(name));
  const code = entries.filter(({ name, kind }) => kind === "folder" || SCRIPT.test(name));
  return code.map(({ name }) => join(folder, name));
}

function* sourceOrNull(found: PathInfo, { trustScope }: CodeFile, workspace: Workspace): Asking<string | null> {
  try {
    return (yield* readSource(workspace, trustScope, found.real, found)).text;
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}

/**
 * Whether a mod or plugin may guard its host's tools. It may if it, or a file that it imports by path, names a guard or
 * cannot be read. It also may if it hands its work to a package, or to a file that is missing.
 */
export function* mayGuard(file: CodeFile, workspace: Workspace): Asking<boolean> {
  if (file.api === "tools") return false;
  // The set grows while it is read.
  const paths = new Set([file.path]);
  for (const path of paths) {
    const found = yield* inspect(path);
    if (found?.kind === "folder") { for (const inner of yield* codeIn(found.real)) paths.add(inner); }
    if (found?.kind !== "file" || !SCRIPT.test(path)) continue;

    const source = yield* sourceOrNull(found, file, workspace);
    if (source === null || GUARD[file.api].test(source)) return true;
    const handsWorkOn = REEXPORT.test(source) || passesApiOn(source);
    for (const specifier of importsIn(source)) {
      const imported = yield* findImported(specifier, found.real);
      if (imported) paths.add(imported);
      else if (handsWorkOn) return true;
    }
  }
  return false;
}
