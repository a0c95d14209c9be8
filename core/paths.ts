import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** `path` from `folder`, with forward slashes on every system. */
export function relativePath(folder: string, path: string): string {
  const below = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
  return sep === "/" ? below : below.replaceAll(sep, "/");
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function isHiddenName(name: string): boolean {
  return name.startsWith(".") && name !== "." && name !== "..";
}

/** A path as people write it: from `base`, from the home folder after `~/`, or absolute. */
export function resolvePath(base: string, path: string, home: string): string {
  if (path.startsWith("~/")) return resolve(join(home, path.slice(2)));
  return isAbsolute(path) ? resolve(path) : resolve(base, path);
}

/** A folder and each of its parents, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}
