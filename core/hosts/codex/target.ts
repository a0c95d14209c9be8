import { flag, splitVariant } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";

const PROJECT_SETTINGS = [".codex/config.toml", ".codex/hooks.json", ".codex/rules", ".codex/agents"];

export const codexTarget: Target = {
  id: "codex",
  takes: [],
  nameModel: ({ provider, id }) => provider === "openai" ? id : null,
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
  headless: (request) => {
    const { id, variant = request.variant } = splitVariant(request.model);
    const effort = variant && `model_reasoning_effort=${variant}`;
    return { argv: ["codex", "exec", ...flag("--model", id), ...flag("-c", effort), "-"] };
  },
  // Codex reads any folder as it is, and a folder that came with a session would be one that it may write to.
  acp: { program: "codex-acp", launch: () => ({ argv: ["codex-acp"] }) },
};
