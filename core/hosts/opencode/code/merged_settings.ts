import { isRecord } from "../../../base/is_record.ts";
import { orWarn, silently } from "../../../base/or_warn.ts";
import { type Asking, isUsersOrTrusted } from "../../../base/questions.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { configurationsOfVersion1, readJsonIfMentions } from "../configuration.ts";
import { resolveValue } from "../substitute.ts";

type Settings = Readonly<Record<string, unknown>>;

/** Maps merge key by key, and any other value replaces the weaker one. */
function merge(weaker: Settings, stronger: Settings): Settings {
  const merged = new Map(Object.entries(weaker));
  for (const [key, value] of Object.entries(stronger)) {
    const earlier = merged.get(key);
    merged.set(key, isRecord(earlier) && isRecord(value) ? merge(earlier, value) : value);
  }
  return Object.fromEntries(merged);
}

/**
 * The JSON configurations as one, which is what version 1 hands to a `config` hook. An untrusted project's are left out.
 * So is a broken file or key, which is reported wherever slash itself needs what it says.
 */
export function* readMergedSettings(workspace: Workspace): Asking<Settings> {
  let settings: Settings = {};
  for (const configuration of configurationsOfVersion1(workspace).reverse()) {
    const { trustScope, isFolder } = configuration;
    const fields = isFolder ? null : yield* silently(readJsonIfMentions(configuration, "", workspace));
    if (!fields || !(yield* isUsersOrTrusted(trustScope))) continue;
    for (const [key, written] of Object.entries(fields.values)) {
      const value = yield* silently(orWarn(resolveValue(written, fields, [key], workspace), "it is left out"));
      if (value !== null) settings = merge(settings, { [key]: value });
    }
  }
  return settings;
}
