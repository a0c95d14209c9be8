import { flag } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";

/** A project's `.env` can name another server for the model, and variables for every program that Gemini CLI starts. */
const PROJECT_SETTINGS = [
  ".gemini/settings.json",
  ".gemini/agents",
  ".gemini/policies",
  ".gemini/sandbox.Dockerfile",
  ".gemini/sandbox.bashrc",
  ".gemini/.env",
  ".env",
];

export const geminiTarget: Target = {
  id: "gemini",
  takes: ["system"],
  nameModel: ({ provider, id }) => provider === "google" ? id : null,
  // Gemini CLI splits its list of folders at commas, and trims each.
  misreads: (setting, value) => setting === "folder" && /,|\s$/.test(value),
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
  // Gemini CLI always expands piped text, so even a single prompt goes over ACP.
  acp: {
    program: "gemini",
    launch: ({ model, system, skillFolders }, { systemFile }) => ({
      argv: ["gemini", "--acp", ...flag("--model", model), ...flag("--include-directories", skillFolders.join(","))],
      env: { GEMINI_SYSTEM_MD: system ? systemFile : undefined },
    }),
  },
};
