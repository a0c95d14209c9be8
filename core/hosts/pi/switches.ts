import { dirname } from "node:path";
import { below, isInside } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import type { SkillSwitches } from "../../model/host.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { textsIn } from "../shared/records.ts";
import { type PassedOver, passedOverIn } from "./passed_over.ts";
import { isOverride, keptBy } from "./patterns.ts";
import { piFolders } from "./reader.ts";
import { KINDS, readSettings } from "./settings.ts";

/** Why pi does not offer a file in its own folders or in the shared one. The settings of the same scope decide. */
export function* readSwitches(workspace: Workspace): Asking<SkillSwitches> {
  const { home } = workspace;
  const byTop = new Map<string, PassedOver>();
  for (const folder of piFolders(workspace)) {
    const settings = yield* readSettings(folder, workspace);
    const shared = below(folder.distance === Infinity ? home : dirname(folder.path), ".agents");
    for (const kind of KINDS) {
      const overrides = textsIn(settings?.values[kind]).filter(isOverride);
      for (const base of kind === "skills" ? [folder.path, shared] : [folder.path]) {
        const isKept = yield* keptBy(overrides, { folder: base, home });
        const passedOver = passedOverIn(below(base, kind));
        byTop.set(below(base, kind), function* (file) {
          return isKept(file) ? yield* passedOver(file) : `it is switched off in ${settings!.file.source}`;
        });
      }
    }
  }
  return ({ path }) => [...byTop].find(([top]) => isInside(top, path))?.[1](path) ?? null;
}
