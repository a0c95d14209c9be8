import { join } from "node:path";
import { Failure } from "../base/failure.ts";
import { orWarn } from "../base/or_warn.ts";
import { isHiddenName } from "../base/paths.ts";
import { type Asking, inspect, list, type PathInfo, read } from "../base/questions.ts";
import { normalise, type SourceFile, type TrustScope } from "../base/source.ts";
import { isForbiddenShare } from "./network_paths.ts";
import { isPrivate, isWithheld } from "./private_paths.ts";
import { requireTrust } from "./trust.ts";
import { showPath, type Workspace } from "./workspace.ts";

/** Reads a command or configuration file that is known to be there, with no BOM and with line ends as on Unix. */
export function* readSource(
  workspace: Workspace,
  trustScope: TrustScope,
  path: string,
  { kind }: PathInfo,
): Asking<SourceFile> {
  const source = showPath(workspace, trustScope, path);
  const reading = kind === "file" ? yield* read(path) : { problem: "is not a regular file" };
  if ("problem" in reading) {
    const startOfFile = { file: { source, text: "" }, offset: 0 };
    throw new Failure(`the file ${reading.problem}`, startOfFile);
  }
  return { path, source, trustScope, text: normalise(reading.text), original: reading.text };
}

/** Reads a file that a definition names, and first gets trust if that is needed. Returns null if it is missing. */
export function* readReferencedFile(
  workspace: Workspace,
  trustScope: TrustScope,
  path: string,
): Asking<SourceFile | null> {
  if (yield* isForbiddenShare(trustScope, path)) yield* requireTrust(workspace, trustScope.owner, [`read ${path}`]);
  const found = yield* inspect(path);
  if (!found || found.kind === "folder") return null;
  if (yield* isWithheld(workspace, trustScope, found)) {
    yield* requireTrust(workspace, trustScope.owner, [`read ${found.real}`]);
  }
  return yield* readSource(workspace, trustScope, path, found);
}

/**
 * Reads a file at a host's own path, such as `forge.yaml`, or gives null if there is none. The guard of
 * `readReferencedFile` applies only to a path that is private or has a link, since only a link can lead to another file.
 */
export function* readHostFile(workspace: Workspace, trustScope: TrustScope, path: string): Asking<SourceFile | null> {
  const found = yield* inspect(path);
  if (found?.real !== path || isPrivate(workspace, trustScope, path)) {
    return yield* readReferencedFile(workspace, trustScope, path);
  }
  return found.kind === "folder" ? null : yield* readSource(workspace, trustScope, path, found);
}

/** Parses each Markdown file directly in a folder, in order of name. A file that fails is left out with a warning. */
export function* readEach<T>(
  workspace: Workspace,
  trustScope: TrustScope,
  folder: string,
  parse: (file: SourceFile) => Asking<T>,
): Asking<T[]> {
  function* readOne(name: string): Asking<T | null> {
    const file = yield* readHostFile(workspace, trustScope, join(folder, name));
    return file && (yield* parse(file));
  }
  const results: T[] = [];
  for (const { name } of yield* list(folder)) {
    if (!name.endsWith(".md") || isHiddenName(name)) continue;
    const result = yield* orWarn(readOne(name), "the file is left out");
    if (result) results.push(result);
  }
  return results;
}
