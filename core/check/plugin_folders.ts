import type { Asking } from "../base/questions.ts";
import { placesOfPlugin } from "../collection/pinned_commands.ts";
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";
import type { Workspace } from "../workspace/workspace.ts";

function* placesIn(host: Host, name: string, workspace: Workspace): Asking<readonly Place[]> {
  const installed = yield* placesOfPlugin(host, name, workspace);
  if (installed.length || !host.offeredPlugin) return installed;
  return (yield* host.offeredPlugin(name, workspace))?.places ?? [];
}

/** The folders of the plugin of this name, in each host that has it, on or off, or else in a marketplace's clone. */
export function* foldersOfPlugin(name: string, hosts: readonly Host[], workspace: Workspace): Asking<string[]> {
  const folders = new Set<string>();
  for (const host of hosts) {
    for (const { origin } of yield* placesIn(host, name, workspace)) {
      if (origin?.kind === "plugin") folders.add(origin.root);
    }
  }
  return [...folders];
}
