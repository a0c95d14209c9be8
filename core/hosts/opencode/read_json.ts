import { asFailure } from "../../base/failure.ts";
import { type Asking, inspect, isTrusted, warn } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import type { Fields } from "../../formats/fields.ts";
import { jsonc } from "../../formats/libraries.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import { readSource } from "../../workspace/read_source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Configuration } from "./configuration.ts";

function* sourceOf({ path, trustScope, text }: Configuration, workspace: Workspace): Asking<SourceFile | null> {
  if (text) return { path, source: path, trustScope, text };
  const found = yield* inspect(path);
  if (!found) return null;
  const isLinkedAway = found.real !== path && (yield* isWithheld(workspace, trustScope, found));
  if (isLinkedAway && !(yield* isTrusted(trustScope.owner))) return null;
  return yield* readSource(workspace, trustScope, path, found);
}

/** Reads a JSON configuration, unless it lacks the text `mention`. One that cannot be read gives null and a warning. */
export function* readJsonIfMentions(
  configuration: Configuration,
  requiredText: string,
  workspace: Workspace,
): Asking<Fields | null> {
  try {
    const file = yield* sourceOf(configuration, workspace);
    if (!file?.text.includes(requiredText)) return null;
    const { fields, failure } = (yield* jsonc()).readJsonc(file);
    if (failure) throw failure;
    return fields;
  } catch (error) {
    yield* warn(asFailure(error).message);
    return null;
  }
}
