// A service that shows findings beside a repository's files knows only the paths that git has, and follows no link.
import { dirname, posix } from "node:path";
import { collect, memoized } from "../base/collect.ts";
import { isInside, relativePath } from "../base/paths.ts";
import { type Asking, inspect } from "../base/questions.ts";
import { isSourceFile, type SourceFile, type SourceText } from "../base/source.ts";
import type { Finding } from "../model/finding.ts";

/** A link that leads out of the project keeps its name, since the repository has no other for that file. */
function* realFile(file: SourceText): Asking<SourceText | SourceFile> {
  if (!isSourceFile(file) || file.trustScope.kind !== "project") return file;
  const real = (yield* inspect(file.path))?.real;
  if (!real || !isInside(file.trustScope.project, real)) return file;
  const source = posix.join(posix.dirname(file.source), relativePath(dirname(file.path), real));
  return { ...file, path: real, source };
}

/** The findings, with each file of a project named by its real path and not through a link. */
export function inRealFiles(findings: readonly Finding[]): Asking<Finding[]> {
  const realFileOf = memoized(realFile);
  return collect(findings, function* (finding) {
    return [{ ...finding, at: { ...finding.at, file: yield* realFileOf(finding.at.file) } }];
  });
}
