import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** `path` from `folder`, with forward slashes on every system. */
export function relativePath(folder: string, path: string): string {
  const rest = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
  return sep === "/" ? rest : rest.replaceAll(sep, "/");
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function isHiddenName(name: string): boolean {
  return name.startsWith(".") && name !== "." && name !== "..";
}

/** Whether a path lies in a package that npm installed. */
export function isInstalled(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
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

/** `join` for a normalised folder and a plain relative path. A start makes many, and `join` is slow. */
export function below(folder: string, path: string): string {
  return path
    ? (folder.endsWith(sep) ? folder : folder + sep) + (sep === "/" ? path : path.replaceAll("/", sep))
    : folder;
}
