import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Entry } from "../core/catalog/entry.ts";
import { readFile } from "../core/catalog/file_entry.ts";
import { wrongCall } from "../core/failure.ts";
import { isInside } from "../core/paths.ts";
import { boundaryOf } from "../core/world.ts";
import { answer } from "./answer.ts";
import type { Context } from "./context.ts";
import { inspectPath } from "./files.ts";

/** A path from the command line, absolute. */
export function absolutePath(operand: string, { world }: Context): string {
  const path = resolve(world.cwd, operand);
  // Within the project its links stay in the path, for the trust rules to see.
  if (isInside(boundaryOf(world) ?? world.cwd, path)) return path;
  return join(inspectPath(dirname(path))?.real ?? dirname(path), basename(path));
}

/** The command in the file that an operand names; null if it is a name, as `/review` and `git/commit` are. */
export async function entryAt(operand: string, context: Context): Promise<Entry | null> {
  const isFile = isAbsolute(operand) && /\.(md|toml)$/.test(operand) && inspectPath(operand)?.kind === "file";
  if (!isFile && !/^\.\.?[\\/]/.test(operand)) return null;
  const { entries, unreadable } = await answer(
    readFile(absolutePath(operand, context), context.hosts, context.world),
    context,
  );
  if (unreadable[0]) throw unreadable[0].failure;
  if (entries.length !== 1) throw wrongCall(`${operand} defines ${entries.length} commands; call one by its name`);
  return entries[0]!;
}
