import { flag, splitVariant } from "../../agents/program_arguments.ts";
import type { AgentRequest, Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";
import { queueInNewSession } from "./queue.ts";
import { escapeSkillMentions } from "./skill_mentions.ts";

const PROJECT_SETTINGS = [".codex/config.toml", ".codex/hooks.json", ".codex/rules", ".codex/agents"];

function optionsFor(request: AgentRequest): string[] {
  const { id, variant = request.variant } = splitVariant(request.model);
  return [...flag("--model", id), ...flag("-c", variant && `model_reasoning_effort=${variant}`)];
}

export const codexTarget: Target = {
  id: "codex",
  takes: [],
  nameModel: ({ provider, id }) => provider === "openai" ? id : null,
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  escapeMentions: escapeSkillMentions,
  projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
  headless: (request) => ({ argv: ["codex", "exec", ...optionsFor(request), "-"] }),
  *interactive(request, { workspace, isDryRun }) {
    const prompt = yield* escapeSkillMentions(request.prompt, workspace);
    const session = isDryRun ? "SESSION" : yield* queueInNewSession(prompt);
    return { argv: ["codex", "resume", session, ...optionsFor(request)] };
  },
  // Codex reads any folder as it is, and a folder that came with a session would be one that it may write to.
  acp: { program: "codex-acp", launch: () => ({ argv: ["codex-acp"] }) },
};
