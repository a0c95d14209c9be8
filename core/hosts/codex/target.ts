import { flag, splitVariant } from "../../agents/program_arguments.ts";
import { deferred } from "../../base/questions.ts";
import type { Host } from "../../model/host.ts";
import type { AgentRequest, Target } from "../../model/target.ts";
import { settingsAt } from "../shared/project_settings.ts";
import { queueInNewSession } from "./queue.ts";

const escapeSkillMentions = deferred(async () => (await import("./skill_mentions.ts")).escapeSkillMentions);

const PROJECT_SETTINGS = [".codex/config.toml", ".codex/hooks.json", ".codex/rules", ".codex/agents"];

function optionsFor(request: AgentRequest): string[] {
  const { id, variant = request.variant } = splitVariant(request.model);
  return [...flag("--model", id), ...flag("-c", variant && `model_reasoning_effort=${variant}`)];
}

/** Codex as a target. Its skills are those of the host that `getHost` gives, which in turn holds this target. */
export function codexTarget(getHost: () => Host): Target {
  return {
    id: "codex",
    takes: [],
    nameModel: ({ provider, id }) => provider === "openai" ? id : null,
    efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
    escapeMentions: (prompt, workspace) => escapeSkillMentions(prompt, getHost(), workspace),
    projectSettings: (folder) => settingsAt(folder, PROJECT_SETTINGS),
    headless: (request) => ({ argv: ["codex", "exec", ...optionsFor(request), "-"] }),
    *interactive(request, { workspace, isDryRun }) {
      const prompt = yield* escapeSkillMentions(request.prompt, getHost(), workspace);
      const session = isDryRun ? "SESSION" : yield* queueInNewSession(prompt);
      return { argv: ["codex", "resume", session, ...optionsFor(request)] };
    },
    // Codex reads any folder as it is, and a folder that came with a session would be one that it may write to.
    acp: { program: "codex-acp", launch: () => ({ argv: ["codex-acp"] }) },
  };
}
