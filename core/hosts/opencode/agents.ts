import { join } from "node:path";
import type { Asking } from "../../ask.ts";
import type { Agent } from "../../command.ts";
import { child, type Fields, textField } from "../../formats/fields.ts";
import { readMarkdown } from "../../formats/front_matter.ts";
import { jsonc } from "../../formats/libraries.ts";
import { orWarn, readGuarded } from "../../guard.ts";
import type { World } from "../../world.ts";
import { type Configuration, configurations } from "./configuration.ts";
import { modelField, withVariant } from "./keys.ts";
import { resolveFields } from "./substitute.ts";

const KEYS = ["mode", "model", "variant"];
const BUILT_IN = new Map([
  ...["build", "plan", "title", "summary", "compaction"].map((id) => [id, "primary"] as const),
  ...["general", "explore"].map((id) => [id, "subagent"] as const),
]);

/** The definitions of an agent in one configuration, strongest first. */
function* definitionsIn(source: Configuration, id: string, world: World): Asking<Fields[]> {
  const found: Fields[] = [];
  if (source.isFolder) {
    for (const folder of id.split(/[\\/]/).includes("..") ? [] : ["modes", "mode", "agents", "agent"]) {
      const file = yield* readGuarded(world, source.ground, join(source.path, folder, `${id}.md`));
      if (!file) continue;
      const { fields } = yield* readMarkdown(file, KEYS);
      found.push(folder.startsWith("mode") ? { ...fields, values: { ...fields.values, mode: "primary" } } : fields);
    }
    return found;
  }
  const { path, ground, text } = source;
  const file = text ? { path, source: path, ground, text } : yield* readGuarded(world, ground, path);
  if (!file?.text.includes(id)) return [];
  const { fields, failure } = (yield* jsonc()).readJsonc(file);
  if (failure) throw failure;
  for (const key of ["agents", "agent"]) {
    const agent = child(fields, key, id);
    if (agent) found.push(yield* resolveFields(agent, KEYS, world));
  }
  return found;
}

/** Unlike commands, the definitions of one agent merge field by field. */
export function* findAgent(id: string, world: World): Asking<Agent | null> {
  let [mode, model, variant, source]: (string | null | undefined)[] = [];
  function* merge(configuration: Configuration): Asking<void> {
    for (const fields of yield* definitionsIn(configuration, id, world)) {
      source ??= fields.file.source;
      mode ??= textField(fields, "mode");
      variant ??= textField(fields, "variant");
      model ??= modelField({ ...fields, values: { ...fields.values, variant } });
    }
  }
  for (const configuration of configurations(world)) {
    yield* orWarn(merge(configuration), `what it says of the agent "${id}" is left out`);
  }
  if (!source && !BUILT_IN.has(id)) return null;
  const isSubagent = (mode ?? BUILT_IN.get(id)) === "subagent";
  return { model: withVariant(model ?? null, variant ?? null), isSubagent, source: source ?? null };
}
