import { join } from "node:path";
import { type Asking, inspect, list } from "../ask.ts";
import { ignoredInUntrusted, isPrivate, needsTrust } from "../guard.ts";
import { ignoreRules } from "../ignore_files.ts";
import { isInside, relativePath } from "../paths.ts";
import { compareText } from "../text.ts";
import type { Located } from "./plan_reference.ts";
import type { Piece, Planning, Read } from "./steps.ts";

function bareRead(real: string, label: string): Read {
  const typed = `Cannot display content of binary file: ${label}`;
  return { kind: "read", real, label, typed, isFolder: false, lines: null, tagged: false };
}

/** Plans `@{path}`: a file's content and nothing else, or every file below a folder, less what is ignored. */
export function* planBare(found: Located, typed: string, byArgument: boolean, planning: Planning): Asking<Piece[]> {
  const { world, ground, warnings, privileges } = planning;
  const isIgnored = ignoreRules(ground.project, [".gitignore", ".geminiignore"]);
  if (yield* isIgnored(found.path, found.kind === "folder")) {
    warnings.add(`@{${typed}} is left out: .gitignore or .geminiignore names it`);
    return [];
  }
  if (found.kind === "file") return [bareRead(found.real, typed)];

  const files: { name: string; real: string }[] = [];
  const folders = [found.path];
  for (const folder of folders) {
    for (const { name, kind } of yield* list(folder)) {
      const path = join(folder, name);
      if ((byArgument && name.startsWith(".")) || (yield* isIgnored(path, kind === "folder"))) continue;
      if (kind === "folder") folders.push(path);
      const file = kind === "folder" ? null : yield* inspect(path);
      if (
        file?.kind !== "file" || !isInside(ground.project, file.real) ||
        (byArgument && kind === "link" && isPrivate(ground, file.real))
      ) continue;
      if (needsTrust(world, ground, path, file.real)) privileges.add(`read ${file.real}`);
      files.push({ name: relativePath(found.path, path), real: file.real });
    }
  }
  // git has further rules than those files, and a link may lead to a file that they name.
  const reals = files.map(({ real }) => ({ real, kind: "file" as const }));
  for (const real of yield* ignoredInUntrusted(ground, reals)) privileges.add(`read ${real}`);
  return [
    `--- Start of content for directory: ${typed} ---\n`,
    ...files.sort((a, b) => compareText(a.name, b.name))
      .flatMap((
        { name, real },
      ) => [`--- ${name} ---\n`, bareRead(real, relativePath(ground.root, join(found.path, name))), "\n"]),
    `--- End of content for directory: ${typed} ---`,
  ];
}
