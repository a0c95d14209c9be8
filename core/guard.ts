import { join } from "node:path";
import { askGit, type Asking, type Found, inspect, isTrusted, lazy, list, permit, read, warn } from "./ask.ts";
import { asFailure, EXIT, Failure } from "./failure.ts";
import { isHiddenName, isInside, relativePath } from "./paths.ts";
import type { Ground, SourceFile } from "./source.ts";
import { showPath, type World } from "./world.ts";

const ignoreFiles = lazy(() => import("./ignore_files.ts"));

/** The hidden folders that agents keep their own files in, which a project may read without trust. */
export const HOST_FOLDERS: ReadonlySet<string> = new Set(
  [".opencode", ".forge", ".commands", ".claude", ".gemini", ".codex", ".cursor", ".github", ".agents"],
);

/** Whether a path, links resolved, lies outside the project or is hidden in it. */
export function isPrivate({ root, project }: Ground, real: string): boolean {
  if (!isInside(project, real)) return true;
  const names = relativePath(isInside(root, real) ? root : project, real).split("/");
  // Such as `.claude/settings.local.json`: the user's own, with keys in it, and never the project's.
  const isUsersOwn = names.some((name) => HOST_FOLDERS.has(name)) && names.at(-1)!.endsWith(".local.json");
  return isUsersOwn || names.some((name) => isHiddenName(name) && !HOST_FOLDERS.has(name));
}

/** Whether what is read at `path` is the project's choice: its own file asks for it, or one of its links leads there. */
function isChosenByProject(world: World, ground: Ground, path: string, real: string): boolean {
  if (ground.scope === "project") return true;
  // The home folder is nobody else's project.
  return path !== real && isInside(ground.project, path) && !isInside(ground.project, world.home);
}

/** Whether a file of this ground needs the project's trust to read `path`, which leads to `real`. */
export function needsTrust(world: World, ground: Ground, path: string, real: string): boolean {
  return isChosenByProject(world, ground, path, real) && isPrivate(ground, real);
}

/**
 * Those of an untrusted project's paths that git ignores. They did not come with the clone, so they are the user's
 * own, and often hold secrets. For a trusted project the answer does not matter, and git is not asked.
 */
export function* ignoredInUntrusted({ project, owner }: Ground, found: readonly Found[]): Asking<string[]> {
  const inside = found.filter(({ real }) => real !== project && isInside(project, real));
  if (!inside.length || !(yield* inspect(join(project, ".git"))) || (yield* isTrusted(owner))) return [];
  const byGit = yield* askGit("ignored", project, inside.map(({ real }) => relativePath(project, real)));
  if (byGit) return byGit.map((path) => join(project, path));

  // Where git is missing or refuses the repository, nothing may leak either.
  const isIgnored = (yield* ignoreFiles()).ignoreRules(project, [".gitignore"]);
  const ignored: string[] = [];
  for (const { real, kind } of inside) if (yield* isIgnored(real, kind === "folder")) ignored.push(real);
  return ignored;
}

/** Whether the project chose to read something at `path` that git ignores, and is not trusted to. */
export function* readsIgnored(world: World, ground: Ground, path: string, found: Found): Asking<boolean> {
  return isChosenByProject(world, ground, path, found.real) && (yield* ignoredInUntrusted(ground, [found])).length > 0;
}

/**
 * Whether a project's file or link needs trust to make a definition of what lies at `found`. People often have git
 * ignore the hosts' own folders, whose files are meant to be read.
 */
export function* isWithheld(ground: Ground, found: Found): Asking<boolean> {
  if (ground.scope !== "project") return false;
  if (isPrivate(ground, found.real)) return true;
  const inHostFolder = relativePath(ground.project, found.real).split("/").some((name) => HOST_FOLDERS.has(name));
  return !inHostFolder && (yield* ignoredInUntrusted(ground, [found])).length > 0;
}

/** Reads a command or configuration file that is known to be there, with no BOM and with line ends as on Unix. */
export function* readSource(world: World, ground: Ground, path: string, { kind }: Found): Asking<SourceFile> {
  const source = showPath(world, ground, path);
  const reading = kind === "file" ? yield* read(path) : { problem: "is not a regular file" };
  if ("problem" in reading) throw new Failure(`the file ${reading.problem}`, { file: { source, text: "" }, offset: 0 });
  const hadBom = reading.text.startsWith("\ufeff");
  return { path, source, ground, hadBom, text: reading.text.slice(Number(hadBom)).replace(/\r\n?/g, "\n") };
}

/** Reads a file that a definition names, after trust where it needs that. Null if it is missing. */
export function* readNamed(world: World, ground: Ground, path: string): Asking<SourceFile | null> {
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") return null;
  if (yield* isWithheld(ground, found)) yield* permit(ground.owner, [`read ${found.real}`]);
  return yield* readSource(world, ground, path, found);
}

/** The same for a file at a host's own path, such as `forge.yaml`. Only a link can make that any other file. */
export function* readGuarded(world: World, ground: Ground, path: string): Asking<SourceFile | null> {
  const found = yield* inspect(path);
  if (found?.real !== path || isPrivate(ground, path)) return yield* readNamed(world, ground, path);
  return found.kind === "folder" ? null : yield* readSource(world, ground, path, found);
}

/** Runs a step that a call can do without: its failure becomes a warning that says what is `lost`. */
export function* orWarn<T>(step: Asking<T>, lost: string): Asking<T | null> {
  try {
    return yield* step;
  } catch (error) {
    if (asFailure(error).status === EXIT.needsTrust) throw error;
    yield* warn(`${asFailure(error).message}; ${lost}`);
    return null;
  }
}

/** Reads each Markdown file directly in a folder, by name. One that fails is left out with a warning. */
export function* readEach<T>(
  world: World,
  ground: Ground,
  folder: string,
  parse: (file: SourceFile) => Asking<T>,
): Asking<T[]> {
  function* readOne(name: string): Asking<T | null> {
    const file = yield* readGuarded(world, ground, join(folder, name));
    return file && (yield* parse(file));
  }
  const results: T[] = [];
  for (const { name } of yield* list(folder)) {
    const result = name.endsWith(".md") && !isHiddenName(name) &&
      (yield* orWarn(readOne(name), "the file is left out"));
    if (result) results.push(result);
  }
  return results;
}
