import { flag } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";

export const forgeTarget: Target = {
  id: "forge",
  takesAgent: true,
  knowsOwnAgents: true,
  errorLine: /^(?:[●⏺] )?(?:\[[\d:.]+\] )?ERROR: /,
  progressLine: /^[●⏺] \[[\d:.]+\] (?:Initialize|Continue|Finished) [\w-]+\s*$/,
  projectSettings: (folder) => settingsAt(folder, [".mcp.json", ".env", ".forge/agents"]),
  // It attaches each `@[path]`, except in what is piped beside `-p`.
  headless: ({ prompt, agent, model }) => ({
    argv: [
      "forge",
      ...flag("--agent", agent),
      ...flag("-p", prompt.includes("@[") ? "Do as the piped text says." : null),
    ],
    env: { FORGE_SESSION__MODEL_ID: model ?? undefined },
  }),
};
