import { join } from "node:path";
import { isHiddenName, isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect, list } from "../base/questions.ts";
import { compareText } from "../base/text.ts";
import { ignoreRules, type IsIgnored } from "../workspace/ignore_files.ts";
import { ignoredInUntrusted, needsTrust } from "../workspace/private_paths.ts";
import type { Located, Piece, PlanState, ReadStep } from "./steps.ts";

/** A file that was found below a folder. */
interface FileBelow {
  /** Its absolute path, with links as they are written. */
  readonly path: string;
  /** Its path from that folder. */
  readonly name: string;
  readonly real: string;
}

function bareRead(real: string, label: string): ReadStep {
  const fallback = `Cannot display content of binary file: ${label}`;
  return { kind: "read", real, label, fallback, isFolder: false, lines: null, tagged: false };
}

/** Whether the host never reads a path, because of a name in it. */
function isWithheld(path: string, { trustScope, template: { leftOut } }: PlanState): boolean {
  return relativePath(trustScope.project, path).split("/").some((name) => leftOut?.withheldName.test(name));
}

/** The project's files below a folder that the host reads. If an argument named the folder, none that is hidden. */
function* filesBelow(top: string, isIgnored: IsIgnored, byArgument: boolean, state: PlanState): Asking<FileBelow[]> {
  const { trustScope } = state;
  const files: FileBelow[] = [];
  // The loop also reaches the folders that it adds.
  const folders = [top];
  for (const folder of folders) {
    for (const { name, kind } of yield* list(folder)) {
      const path = join(folder, name);
      if (byArgument && name.startsWith(".")) continue;
      if (isWithheld(path, state) || (yield* isIgnored(path, kind === "folder"))) continue;
      if (kind === "folder") {
        folders.push(path);
        continue;
      }
      const file = yield* inspect(path);
      if (file?.kind !== "file" || !isInside(trustScope.project, file.real) || isWithheld(file.real, state)) continue;
      const linksToHidden = kind === "link" &&
        relativePath(trustScope.project, file.real).split("/").some(isHiddenName);
      if (byArgument && linksToHidden) continue;
      files.push({ path, name: relativePath(top, path), real: file.real });
    }
  }
  return files;
}

function* notePrivateReads(files: readonly FileBelow[], state: PlanState): Asking<void> {
  const { workspace, trustScope, privateReads } = state;
  for (const { path, real } of files) {
    if (needsTrust(workspace, trustScope, path, real)) privateReads.add(real);
  }
  // git has more rules than the ignore files hold, and a link may lead to a file that is ignored.
  const targets = files.map(({ real }) => ({ real, kind: "file" as const }));
  for (const real of yield* ignoredInUntrusted(trustScope, targets)) privateReads.add(real);
}

/**
 * Plans `@{path}`, which gives a file's content without tags, or that of every file below a folder. What the host's
 * ignore files name is left out, and so is what the host withholds. `byArgument` says whether an argument had a part in the path.
 */
export function* planBareContent(
  found: Located,
  typed: string,
  byArgument: boolean,
  state: PlanState,
): Asking<Piece[]> {
  const { trustScope, warnings, template } = state;
  if (isWithheld(found.real, state)) {
    warnings.add(`@{${typed}} stays as typed: the command's host never reads it`);
    return [`@{${typed}}`];
  }
  const ignoreFiles = template.leftOut?.ignoreFiles ?? [];
  const isIgnored = ignoreRules(trustScope.project, ignoreFiles);
  if (yield* isIgnored(found.path, found.kind === "folder")) {
    warnings.add(`@{${typed}} is left out: ${ignoreFiles.join(" or ")} names it`);
    return [];
  }
  if (found.kind === "file") return [bareRead(found.real, typed)];

  const files = yield* filesBelow(found.path, isIgnored, byArgument, state);
  yield* notePrivateReads(files, state);
  files.sort((a, b) => compareText(a.name, b.name));
  const sections = files.flatMap(({ path, name, real }) => {
    const read = bareRead(real, relativePath(trustScope.root, path));
    return [`--- ${name} ---\n`, read, "\n"];
  });
  return [
    `--- Start of content for directory: ${typed} ---\n`,
    ...sections,
    `--- End of content for directory: ${typed} ---`,
  ];
}
