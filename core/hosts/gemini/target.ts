import { flag } from "../../agents/program_arguments.ts";
import type { AgentRequest, Launch, LaunchContext, Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";
import { withFirstMessage } from "./first_message.ts";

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

function launchWith(mode: string[], request: AgentRequest, { systemFile }: LaunchContext): Launch {
  const { model, system, skillFolders } = request;
  return {
    argv: ["gemini", ...mode, ...flag("--model", model), ...flag("--include-directories", skillFolders.join(","))],
    env: { GEMINI_SYSTEM_MD: system ? systemFile : undefined },
  };
}

export const geminiTarget: Target = {
  id: "gemini",
  takes: ["system"],
  nameModel: ({ provider, id }) => provider === "google" ? id : null,
  // Gemini CLI splits its list of folders at commas, and trims each.
  misreads: (setting, value) => setting === "folder" && /,|\s$/.test(value),
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
  interactive: (request, launchContext) =>
    withFirstMessage(launchWith([], request, launchContext), request.prompt, launchContext),
  // Gemini CLI always expands piped text, so even a single prompt goes over ACP.
  acp: { program: "gemini", launch: (request, launchContext) => launchWith(["--acp"], request, launchContext) },
};
