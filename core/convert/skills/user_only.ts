// Keeps a command that only a user may call from becoming a skill that the model calls.
import { dirname, join } from "node:path";
import { Failure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import { type Asking, inspect, read } from "../../base/questions.ts";
import { normalise } from "../../base/source.ts";
import { yaml } from "../../formats/libraries.ts";
import type { Entry } from "../../model/entry.ts";
import { type PolicyFile, USER_ONLY_KEY } from "../../model/writer_spec.ts";
import { CannotRead, type FolderItem } from "./folder_item.ts";

/** The settings in a skill's policy file. A missing or empty file has none. */
function* settingsIn({ path: skillPath }: Pick<Entry, "path">, { name }: PolicyFile): Asking<Record<string, unknown>> {
  const path = join(dirname(skillPath), name);
  if ((yield* inspect(path))?.kind !== "file") return {};
  const result = yield* read(path);
  if ("problem" in result) throw new CannotRead(`${path} ${result.problem}`);
  const text = normalise(result.text);
  if (!/^\s*[^#\s]/m.test(text)) return {};
  const settings = (yield* yaml()).parseStrictly(text);
  if (!isRecord(settings)) throw new Failure(`its ${name} is no valid YAML map, so who may call it is not known`);
  return settings;
}

function forbidsModel(settings: Record<string, unknown>, { section, key }: PolicyFile): boolean {
  const policy = settings[section];
  return isRecord(policy) && policy[key] === false;
}

/** Whether a skill's policy file keeps the model from calling the skill. */
export function* isForbiddenBy(file: PolicyFile, skill: Pick<Entry, "path">): Asking<boolean> {
  return forbidsModel(yield* settingsIn(skill, file), file);
}

/** Whether a command says, by the common key or in its host's own way, that the model may not call it. */
export function* isUserOnly(entry: Entry): Asking<boolean> {
  const { definition: { fields, isSkill }, host } = entry;
  if (/^(true|yes)$/i.test(String(fields?.values[USER_ONLY_KEY]))) return true;
  const file = host.skillWriter?.policyFile;
  return Boolean(isSkill && file && (yield* isForbiddenBy(file, entry)));
}

/** The items of a skill's copy, with a policy file that keeps the model from calling it. Other settings there stay. */
export function* withUserOnlyPolicy(
  items: readonly FolderItem[],
  entry: Entry,
  file: PolicyFile,
): Asking<FolderItem[]> {
  const { name, section, key } = file;
  const obstacle = items.find((item) => item.name === (item.kind === "folder" ? name : dirname(name)));
  if (obstacle) {
    throw new Failure(`its ${obstacle.name} is in the way of ${name}, which keeps the model from calling it`);
  }
  const settings = items.some((item) => item.name === name) ? yield* settingsIn(entry, file) : {};
  if (forbidsModel(settings, file)) return [...items];
  const policy = isRecord(settings[section]) ? settings[section] : {};
  const text = (yield* yaml()).printYaml({ ...settings, [section]: { ...policy, [key]: false } });
  return [...items.filter((item) => item.name !== name), { kind: "text", name, text }];
}
