import ignore, { type Ignore } from "ignore";
import { dirname, join } from "node:path";
import { type Asking, inspect, list, read } from "../ask.ts";
import { isPrivate, needsTrust } from "../guard.ts";
import { ancestors, isInside, relativePath } from "../paths.ts";
import { compareText } from "../text.ts";
import type { Located } from "./plan_reference.ts";
import type { Piece, Planning, Read } from "./steps.ts";

type IsIgnored = (path: string, isFolder: boolean) => Asking<boolean>;

/** Follows `.gitignore` and `.geminiignore`, in the project and in each folder below it. */
function ignoreRules(project: string): IsIgnored {
  const byFolder = new Map<string, Ignore>();
  function* rulesIn(folder: string): Asking<Ignore> {
    if (byFolder.has(folder)) return byFolder.get(folder)!;
    const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(".git");
    for (const name of [".gitignore", ".geminiignore"]) {
      const reading = (yield* inspect(join(folder, name)))?.kind === "file" ? yield* read(join(folder, name)) : {};
      if ("text" in reading) rules.add(String(reading.text));
    }
    return byFolder.set(folder, rules).get(folder)!;
  }
  return function* (path, isFolder) {
    for (const folder of path === project ? [] : ancestors(dirname(path)).filter((each) => isInside(project, each))) {
      const { ignored, unignored } = (yield* rulesIn(folder)).test(relativePath(folder, path) + (isFolder ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  };
}

function bareRead(real: string, label: string): Read {
  const typed = `Cannot display content of binary file: ${label}`;
  return { kind: "read", real, label, typed, isFolder: false, lines: null, tagged: false };
}

/** Plans `@{path}`: a file's content and nothing else, or every file below a folder, less what is ignored. */
export function* planBare(found: Located, typed: string, byArgument: boolean, planning: Planning): Asking<Piece[]> {
  const { world, ground, warnings, privileges } = planning;
  const isIgnored = ignoreRules(ground.project);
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
  return [
    `--- Start of content for directory: ${typed} ---\n`,
    ...files.sort((a, b) => compareText(a.name, b.name))
      .flatMap((
        { name, real },
      ) => [`--- ${name} ---\n`, bareRead(real, relativePath(ground.root, join(found.path, name))), "\n"]),
    `--- End of content for directory: ${typed} ---`,
  ];
}
