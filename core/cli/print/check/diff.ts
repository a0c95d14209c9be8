import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { Failure } from "../../../base/failure.ts";
import { relativePath } from "../../../base/paths.ts";
import type { Change } from "../../../check/fix/plan_fixes.ts";

/** The time that a diff takes grows with the square of the number of lines that differ. */
const MOST_DIFFERING_LINES = 4000;

/** A change as a unified diff, which `patch -p1` can apply in `folder`. */
export function asDiff({ path, before, after }: Change, folder: string): string {
  const name = relativePath(folder, path);
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MOST_DIFFERING_LINES };
  const diff = createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, options);
  if (diff === undefined) throw new Failure(`the diff of ${name} is over the limit of ${MOST_DIFFERING_LINES} lines`);
  return diff;
}
