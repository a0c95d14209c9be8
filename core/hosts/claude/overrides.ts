import { silently } from "../../base/or_warn.ts";
import type { Asking } from "../../base/questions.ts";
import type { SkillSwitches } from "../../model/host.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type HostRecord, mapAt } from "../shared/records.ts";
import { readSettings } from "./installed.ts";

/** Of the values in `skillOverrides`, only `off` takes a command out of the menu. A plugin's commands ignore them all. */
export function* readOverrides(workspace: Workspace): Asking<SkillSwitches> {
  // The search for plugins reports a broken file of settings.
  const { user, project } = yield* silently(readSettings(workspace));
  return ({ definition: { name }, origin }) => {
    if (origin.kind === "plugin") return null;
    const overrideIn = (record: HostRecord | null) => mapAt(record?.values, "skillOverrides")[name];
    const last = [user, ...project].findLast((record) => typeof overrideIn(record) === "string");
    return last && overrideIn(last) === "off" ? `skillOverrides turns it off in ${last.file.source}` : null;
  };
}
