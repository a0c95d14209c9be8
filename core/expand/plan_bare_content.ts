import { join } from "node:path";
import { isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect, list } from "../base/questions.ts";
import { compareText } from "../base/text.ts";
import { ignoreRules } from "../workspace/ignore_files.ts";
import { ignoredInUntrusted, isPrivate, needsTrust } from "../workspace/private_paths.ts";
import type { Located, Piece, PlanState, ReadStep } from "./steps.ts";

function bareRead(real: string, label: string): ReadStep {
  const typed = `Cannot display content of binary file: ${label}`;
  return { kind: "read", real, label, typed, isFolder: false, lines: null, tagged: false };
}

/** Plans `@{path}`: a file's content and nothing else, or every file below a folder, less what is ignored. */
export function* planBare(found: Located, typed: string, byArgument: boolean, planning: PlanState): Asking<Piece[]> {
  const { workspace, trustScope, warnings, privateReads } = planning;
  const { ignoreFiles = [] } = planning.template;
  const isIgnored = ignoreRules(trustScope.project, ignoreFiles);
  if (yield* isIgnored(found.path, found.kind === "folder")) {
    warnings.add(`@{${typed}} is left out: ${ignoreFiles.join(" or ")} names it`);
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
        file?.kind !== "file" || !isInside(trustScope.project, file.real) ||
        (byArgument && kind === "link" && isPrivate(workspace, trustScope, file.real))
      ) continue;
      if (needsTrust(workspace, trustScope, path, file.real)) privateReads.add(file.real);
      files.push({ name: relativePath(found.path, path), real: file.real });
    }
  }
  // git has further rules than those files, and a link may lead to a file that they name.
  const reals = files.map(({ real }) => ({ real, kind: "file" as const }));
  for (const real of yield* ignoredInUntrusted(trustScope, reals)) privateReads.add(real);
  return [
    `--- Start of content for directory: ${typed} ---\n`,
    ...files.sort((a, b) => compareText(a.name, b.name))
      .flatMap((
        { name, real },
      ) => [`--- ${name} ---\n`, bareRead(real, relativePath(trustScope.root, join(found.path, name))), "\n"]),
    `--- End of content for directory: ${typed} ---`,
  ];
}
