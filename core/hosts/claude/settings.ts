import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { projectFolders } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type HostRecord, mapAt, readRecord } from "../shared/records.ts";
import { claudeHome } from "./reader.ts";

const LOST = "what it says of plugins is left out";

/** What Claude Code's settings say of one plugin. */
export interface PluginSwitch {
  /** Null if no settings name it. */
  readonly isOn: boolean | null;
  /** The file that has the last word. */
  readonly source: string | null;
  /** Whether the user's own settings switch it on. */
  readonly isOnByUser: boolean;
}

/** The user's settings and the project's, weakest first. */
export class ClaudeSettings {
  private constructor(private readonly user: HostRecord | null, private readonly project: readonly HostRecord[]) {}

  static *read(workspace: Workspace): Asking<ClaudeSettings> {
    const home = claudeHome(workspace).path;
    const user = yield* readRecord(workspace, below(home, "settings.json"), LOST);
    const folders = projectFolders(workspace, ".claude").filter(({ path }) => path !== home).reverse();
    const project: HostRecord[] = [];
    for (const name of ["settings.json", "settings.local.json"]) {
      for (const { path } of folders) {
        const record = yield* readRecord(workspace, below(path, name), LOST);
        if (record) project.push(record);
      }
    }
    return new ClaudeSettings(user, project);
  }

  switchOf(id: string): PluginSwitch {
    const says = (record: HostRecord | null) => mapAt(record?.values, "enabledPlugins")[id];
    const last = [this.user, ...this.project].findLast((record) => typeof says(record) === "boolean");
    return {
      isOn: last ? says(last) === true : null,
      source: last?.file.source ?? null,
      isOnByUser: says(this.user) === true,
    };
  }

  /** The options that the user gave to a plugin. A project cannot give any. */
  optionsOf(id: string): Record<string, unknown> {
    return mapAt(mapAt(mapAt(this.user?.values, "pluginConfigs"), id), "options");
  }
}
