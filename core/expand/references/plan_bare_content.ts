import { isHiddenName, isInside, relativePath } from "../../base/paths.ts";
import type { Asking, PathInfo } from "../../base/questions.ts";
import { compareText } from "../../base/text.ts";
import { ignoreRules, type IsIgnored } from "../../workspace/ignore_files.ts";
import { ignoredInUntrusted, needsTrust } from "../../workspace/private_paths.ts";
import { type TreeEntry, walk } from "../../workspace/walk.ts";
import type { Located, Piece, PlanState, ReadStep } from "../steps.ts";

/** A file that was found below a folder. */
type FileBelow = Pick<TreeEntry, "path" | "relative"> & PathInfo;

function bareRead(real: string, label: string): ReadStep {
  const fallback = `Cannot display content of binary file: ${label}`;
  return { kind: "read", real, label, fallback, isFolder: false, lines: null, tagged: false };
}

/** Whether the host never reads a path, because of a name in it. */
function isWithheld(path: string, { trustScope, template: { leftOut } }: PlanState): boolean {
  return relativePath(trustScope.project, path).split("/").some((name) => leftOut?.withheldName.test(name));
}

/** The project's files below a folder that the host reads. If an argument named the folder, none that is hidden. */
function* filesBelow(top: Located, isIgnored: IsIgnored, byArgument: boolean, state: PlanState): Asking<FileBelow[]> {
  const { project } = state.trustScope;
  function* keep(level: TreeEntry[]): Asking<TreeEntry[]> {
    const kept: TreeEntry[] = [];
    for (const entry of level) {
      const { name, path, kind } = entry;
      if ((byArgument && isHiddenName(name)) || isWithheld(path, state)) continue;
      if (!(yield* isIgnored(path, kind === "folder"))) kept.push(entry);
    }
    return kept;
  }
  return (yield* walk(top, { keep })).flatMap(({ path, relative, kind, target }) => {
    if (target?.kind !== "file" || !isInside(project, target.real) || isWithheld(target.real, state)) return [];
    const linksToHidden = kind === "link" && relativePath(project, target.real).split("/").some(isHiddenName);
    return byArgument && linksToHidden ? [] : { ...target, path, relative };
  });
}

function* notePrivateReads(files: readonly FileBelow[], state: PlanState): Asking<void> {
  const { workspace, trustScope, privateReads } = state;
  for (const { path, real } of files) {
    if (needsTrust(workspace, trustScope, path, real)) privateReads.add(real);
  }
  // git has more rules than the ignore files hold, and a link may lead to a file that is ignored.
  for (const real of yield* ignoredInUntrusted(trustScope, files)) privateReads.add(real);
}

/**
 * Plans `@{path}`, which gives a file's content without tags, or that of every file below a folder. What the host's
 * ignore files name is left out, and so is what the host withholds. `byArgument` says whether an argument had a part in
 * the path.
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

  const files = yield* filesBelow(found, isIgnored, byArgument, state);
  yield* notePrivateReads(files, state);
  files.sort((a, b) => compareText(a.relative, b.relative));
  const sections = files.flatMap(({ path, relative, real }) => {
    const read = bareRead(real, relativePath(trustScope.root, path));
    return [`--- ${relative} ---\n`, read, "\n"];
  });
  return [
    `--- Start of content for directory: ${typed} ---\n`,
    ...sections,
    `--- End of content for directory: ${typed} ---`,
  ];
}
