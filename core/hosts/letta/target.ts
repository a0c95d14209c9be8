import { flag, splitProvider } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";
import { jsonWithOnly, settingsAt } from "../shared/project_settings.ts";

const PROJECT_SETTINGS = [".letta/settings.json", ".letta/settings.local.json"];
/** Letta Code writes these into the project on every run. */
const hasOnlySessions = jsonWithOnly(["lastAgent", "lastSession", "sessionsByServer"]);

export const lettaTarget: Target = {
  id: "letta",
  takes: ["agent"],
  parseModel: splitProvider,
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS, hasOnlySessions),
  headless: ({ agent, model }) => ({ argv: ["letta", "-p", ...flag("--agent", agent), ...flag("--model", model)] }),
};
