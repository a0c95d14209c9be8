import { join } from "node:path";
import { type Asking, type Found, inspect, list, permit, read, warn } from "./ask.ts";
import { asFailure, EXIT, Failure } from "./failure.ts";
import { isHiddenName, isInside, relativePath } from "./paths.ts";
import type { Ground, SourceFile } from "./source.ts";
import { showPath, type World } from "./world.ts";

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

/** Whether a file of this ground needs the project's trust to read `path`, which leads to `real`. */
export function needsTrust(world: World, ground: Ground, path: string, real: string): boolean {
  if (ground.scope === "project") return isPrivate(ground, real);
  // The user's own files read anything, except through a project's link. The home folder is nobody else's project.
  const throughProject = path !== real && isInside(ground.project, path) && !isInside(ground.project, world.home);
  return throughProject && isPrivate(ground, real);
}

/** Reads a command or configuration file that is known to be there, with no BOM and with line ends as on Unix. */
export function* readSource(world: World, ground: Ground, path: string, { kind }: Found): Asking<SourceFile> {
  const source = showPath(world, ground, path);
  const reading = kind === "file" ? yield* read(path) : { problem: "is not a regular file" };
  if ("problem" in reading) throw new Failure(`the file ${reading.problem}`, { file: { source, text: "" }, offset: 0 });
  const hadBom = reading.text.startsWith("\ufeff");
  return { path, source, ground, hadBom, text: reading.text.slice(Number(hadBom)).replace(/\r\n?/g, "\n") };
}

/** Reads a further file for a definition, after trust where it needs that. Null if it is missing. */
export function* readGuarded(world: World, ground: Ground, path: string): Asking<SourceFile | null> {
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") return null;
  if (ground.scope === "project" && isPrivate(ground, found.real)) yield* permit(ground.owner, [`read ${found.real}`]);
  return yield* readSource(world, ground, path, found);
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
