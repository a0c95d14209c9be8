import { deferred } from "../../base/questions.ts";
import type { Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";

/** pi loads these from a project that it trusts, and it trusts every project below a folder that it trusts. */
const PROJECT_SETTINGS = [".pi/settings.json", ".pi/mcp.json", ".pi/extensions"];

export const piTarget: Target = {
  id: "pi",
  takes: ["system"],
  nameModel: ({ provider, id }) => ["anthropic", "openai", "google"].includes(provider) ? `${provider}/${id}` : null,
  efforts: ["minimal", "low", "medium", "high", "xhigh", "max"],
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
  headless: deferred(async () => (await import("./on_demand.ts")).headless),
  interactive: deferred(async () => (await import("./on_demand.ts")).interactive),
};
