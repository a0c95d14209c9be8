import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import type { HostFolder, Place } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { namesIn } from "../gemini/extensions.ts";
import { installedExtensions } from "../gemini/records.ts";
import { componentsOrDefault, type Plugin, pluginPlace } from "../shared/plugin.ts";
import { skillReader, SKILLS } from "../shared/skill.ts";
import { FORMATS, qwenName } from "./reader.ts";

export const MANIFEST = "qwen-extension.json";
const FILES = { manifest: MANIFEST, installRecord: ".qwen-extension-install.json" };

/** A command whose name is `taken` becomes `kit.NAME`. A skill is always `kit:NAME`. */
export function* placesInExtension(extension: Plugin, taken: ReadonlySet<string> = new Set()): Asking<Place[]> {
  const { name: prefix, folder } = extension;
  const nameOf = (stem: string) => taken.has(qwenName(stem)) ? `${prefix}.${qwenName(stem)}` : qwenName(stem);
  const commands = (yield* componentsOrDefault(extension, "commands")).flatMap(({ path }) =>
    FORMATS.map(({ read, layout }) => pluginPlace(extension, path, read, { layout: { ...layout, nameOf } }))
  );
  const readSkill = skillReader({ prefix, canHide: true });
  return [
    ...commands,
    pluginPlace(extension, below(folder.path, "skills"), readSkill, { layout: { ...SKILLS, prefix } }),
  ];
}

/** The places of the extensions in `home`. A name stays with what is `handPlaced`, or else with the first extension. */
export function* extensionPlaces(
  home: HostFolder,
  handPlaced: readonly Place[],
  workspace: Workspace,
): Asking<Place[]> {
  const extensions = yield* installedExtensions(home, FILES, workspace);
  if (!extensions.length) return [];
  const taken = yield* namesIn(handPlaced);
  const places: Place[] = [];
  for (const extension of extensions) {
    const own = yield* placesInExtension(extension, new Set(taken));
    places.push(...own);
    if (extension.off || extension === extensions.at(-1)) continue;
    for (const name of yield* namesIn(own)) taken.add(name);
  }
  return places;
}
