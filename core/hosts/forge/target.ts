import { flag } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";

const ERROR_LINE = /^(?:[●⏺] )?(?:\[[\d:.]+\] )?ERROR: /;
const PROGRESS_LINE = /^[●⏺] \[[\d:.]+\] (?:Initialize|Continue|Finished) [\w-]+\s*$/;

export const forgeTarget: Target = {
  id: "forge",
  takes: ["agent"],
  projectSettings: (folder) => settingsAt(folder, [".mcp.json", ".env", ".forge/agents"]),
  // Forge attaches each `@[path]`, except in what is piped beside `-p`.
  headless: ({ prompt, agent, model }) => ({
    argv: [
      "forge",
      ...flag("--agent", agent),
      ...flag("-p", prompt.includes("@[") ? "Do as the piped text says." : null),
    ],
    env: { FORGE_SESSION__MODEL_ID: model ?? undefined },
    isProgress: (line) => PROGRESS_LINE.test(line),
    isError: (line) => ERROR_LINE.test(line),
  }),
};
