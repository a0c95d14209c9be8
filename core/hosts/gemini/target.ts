import { flag } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";

export const geminiTarget: Target = {
  id: "gemini",
  providers: ["google"],
  takesSystem: true,
  readsFolders: "at start",
  // It splits its list of folders at commas, and trims each.
  folderSyntax: /,|\s$/,
  // Gemini CLI always expands piped text, so even a single prompt goes over ACP.
  acp: ({ model, system, skillFolders }, { systemFile }) => ({
    argv: ["gemini", "--acp", ...flag("--model", model), ...flag("--include-directories", skillFolders.join(","))],
    env: { GEMINI_SYSTEM_MD: system ? systemFile : undefined },
  }),
};
