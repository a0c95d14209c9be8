import { resolve } from "node:path";
import { below, isInside } from "../../base/paths.ts";
import { type Asking, inspect } from "../../base/questions.ts";
import type { OfferedPlugin } from "../../model/host.ts";
import { projectScope, type Workspace } from "../../workspace/workspace.ts";
import { mapAt, mapsIn, readRecord, textsIn } from "../shared/records.ts";
import { pluginsFolder } from "./installed.ts";
import { claudePluginAt } from "./plugins.ts";

/** A plugin that lies in the clone of a marketplace that the user has added. One that has to be fetched is not found. */
export function* offeredPlugin(name: string, workspace: Workspace): Asking<OfferedPlugin | null> {
  const read = (path: string) => readRecord(workspace, path, "its plugins are left out");
  const known = (yield* read(below(pluginsFolder(workspace).path, "known_marketplaces.json")))?.values ?? {};
  for (const marketplace of Object.keys(known)) {
    const [location] = textsIn(mapAt(known, marketplace).installLocation);
    const clone = location && (yield* inspect(location))?.real;
    if (!clone) continue;
    const record = yield* read(below(clone, ".claude-plugin/marketplace.json"));
    const listing = mapsIn(record?.values.plugins).find((each) => each.name === name);
    const path = typeof listing?.source === "string" && (yield* inspect(resolve(clone, listing.source)))?.real;
    if (!path || !isInside(clone, path)) continue;
    // The user has not chosen this plugin yet, so its links are followed no further than an untrusted project's.
    const trustScope = projectScope({ ...workspace, repository: clone }, clone);
    const plugin = yield* claudePluginAt({ path, trustScope, distance: Infinity }, workspace, listing);
    if (plugin) return { marketplace, places: plugin.places };
  }
  return null;
}
