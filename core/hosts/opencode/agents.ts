import { join } from "node:path";
import { orWarn } from "../../base/or_warn.ts";
import type { Asking } from "../../base/questions.ts";
import { child, type Fields, textField } from "../../formats/fields.ts";
import { readMarkdown } from "../../formats/front_matter.ts";
import { jsonc } from "../../formats/libraries.ts";
import type { AgentDefinition } from "../../model/command.ts";
import { readGuarded } from "../../workspace/read_source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Configuration, configurations } from "./configuration.ts";
import { modelField, withVariant } from "./keys.ts";
import { resolveFields } from "./substitute.ts";

const KEYS = ["mode", "model", "variant"];
const BUILT_IN = new Map([
  ...["build", "plan", "title", "summary", "compaction"].map((id) => [id, "primary"] as const),
  ...["general", "explore"].map((id) => [id, "subagent"] as const),
]);

/** The definitions of an agent in one configuration, strongest first. */
function* definitionsIn(source: Configuration, id: string, workspace: Workspace): Asking<Fields[]> {
  const found: Fields[] = [];
  if (source.isFolder) {
    for (const folder of id.split(/[\\/]/).includes("..") ? [] : ["modes", "mode", "agents", "agent"]) {
      const file = yield* readGuarded(workspace, source.trustScope, join(source.path, folder, `${id}.md`));
      if (!file) continue;
      const { fields } = yield* readMarkdown(file, KEYS);
      found.push(folder.startsWith("mode") ? { ...fields, values: { ...fields.values, mode: "primary" } } : fields);
    }
    return found;
  }
  const { path, trustScope, text } = source;
  const file = text ? { path, source: path, trustScope, text } : yield* readGuarded(workspace, trustScope, path);
  if (!file?.text.includes(id)) return [];
  const { fields, failure } = (yield* jsonc()).readJsonc(file);
  if (failure) throw failure;
  for (const key of ["agents", "agent"]) {
    const agent = child(fields, key, id);
    if (agent) found.push(yield* resolveFields(agent, KEYS, workspace));
  }
  return found;
}

/** Unlike commands, the definitions of one agent merge field by field. */
export function* findAgent(id: string, workspace: Workspace): Asking<AgentDefinition | null> {
  let [mode, model, variant, source]: (string | null | undefined)[] = [];
  function* merge(configuration: Configuration): Asking<void> {
    for (const fields of yield* definitionsIn(configuration, id, workspace)) {
      source ??= fields.file.source;
      mode ??= textField(fields, "mode");
      variant ??= textField(fields, "variant");
      model ??= modelField({ ...fields, values: { ...fields.values, variant } });
    }
  }
  for (const configuration of configurations(workspace)) {
    yield* orWarn(merge(configuration), `what it says of the agent "${id}" is left out`);
  }
  if (!source && !BUILT_IN.has(id)) return null;
  const isSubagent = (mode ?? BUILT_IN.get(id)) === "subagent";
  return { model: withVariant(model ?? null, variant ?? null), isSubagent, source: source ?? null };
}
