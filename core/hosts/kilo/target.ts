import type { Target } from "../../model/target.ts";
import { projectSettings, targetOfVersion1 } from "../opencode/target.ts";
import { settingsAt } from "../shared/project_settings.ts";
import { KILO } from "./mod.ts";

/** The MCP servers and the agents of the editor extension, which Kilo still loads. */
const OLDER_SETTINGS = [".kilo/mcp.json", ".kilocode/mcp.json", ".kilocodemodes"];

export const kiloTarget: Target = {
  ...targetOfVersion1(KILO),
  *projectSettings(folder) {
    return [...yield* projectSettings(folder, KILO), ...yield* settingsAt(folder, OLDER_SETTINGS)];
  },
};
