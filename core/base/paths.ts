import { dirname, join, relative, resolve, sep } from "node:path";

/** The path with forward slashes on every system. */
export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

/** The path relative to a folder, with forward slashes on every system. */
export function relativePath(folder: string, path: string): string {
  const rest = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
  return withSlashes(rest);
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Whether a name starts with a dot, as `.env` does. The names `.` and `..` are not hidden. */
export function isHiddenName(name: string): boolean {
  return name.startsWith(".") && name !== "." && name !== "..";
}

/** Whether a path lies in a package that npm installed. */
export function isInNodeModules(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

/** Makes a path absolute. A relative one starts at `base`, and one that begins with `~/` at the home folder. */
export function resolvePath(base: string, path: string, home: string): string {
  if (path.startsWith("~/") || path.startsWith(`~${sep}`)) return resolve(join(home, path.slice(2)));
  const absolute = resolve(base, path);
  // Editors on Windows write `c:`, where the system says `C:`.
  return absolute[1] === ":" && sep !== "/" ? absolute[0]!.toUpperCase() + absolute.slice(1) : absolute;
}

/** A folder and each of its parents, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** Joins a normalised folder and a plain relative path. Each start makes many such paths, and `join` is slow. */
export function below(folder: string, path: string): string {
  if (!path) return folder;
  const start = folder.endsWith(sep) ? folder : folder + sep;
  const rest = sep === "/" ? path : path.replaceAll("/", sep);
  return start + rest;
}
