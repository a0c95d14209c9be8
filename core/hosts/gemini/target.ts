import { flag } from "../../agents/program_arguments.ts";
import { WORD_JOINER } from "../../base/text.ts";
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

/** A word that Gemini CLI would look up. It attaches any file whose name merely contains the word, so all are escaped. */
const MENTION = /(?<!\\)@(?=[^ \t\n\r,;!?()[\]{}'`])/g;

function asPlainText(prompt: string): string {
  const escaped = prompt.replace(MENTION, "\\@");
  return /^\s*\//.test(escaped) ? WORD_JOINER + escaped : escaped;
}

/** Gemini CLI and its forks split their list of folders at commas, and trim each. */
export const misreadsFolder: Target["misreads"] = (setting, value) => setting === "folder" && /,|\s$/.test(value);

/** The options for a request's model and folders, which the forks of Gemini CLI share. */
export function optionsFor({ model, skillFolders }: AgentRequest): string[] {
  return [...flag("--model", model), ...flag("--include-directories", skillFolders.join(","))];
}

function launchWith(mode: string[], request: AgentRequest, { systemFile }: LaunchContext): Launch {
  return {
    argv: ["gemini", ...mode, ...optionsFor(request)],
    env: { GEMINI_SYSTEM_MD: request.system ? systemFile : undefined },
  };
}

export const geminiTarget: Target = {
  id: "gemini",
  takes: ["system"],
  nameModel: ({ provider, id }) => provider === "google" ? id : null,
  misreads: misreadsFolder,
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
  interactive(request, launchContext) {
    const launch = launchWith([], request, launchContext);
    return withFirstMessage(launch, asPlainText(request.prompt), "GEMINI_CLI_NO_RELAUNCH", launchContext);
  },
  // Gemini CLI always expands piped text, so even a single prompt goes over ACP.
  acp: { program: "gemini", launch: (request, launchContext) => launchWith(["--acp"], request, launchContext) },
};
