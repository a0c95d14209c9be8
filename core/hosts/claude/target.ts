import { flag, splitVariant, systemFlag } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";
import { escapeFileMentions } from "./file_mentions.ts";
import { projectSettings } from "./project_settings.ts";

export const claudeTarget: Target = {
  id: "claude",
  takes: ["agent", "system", "allowedTools"],
  nameModel: ({ provider, id }) => provider === "anthropic" ? id : null,
  efforts: ["low", "medium", "high", "xhigh", "max"],
  escapeMentions: escapeFileMentions,
  projectSettings,
  headless: ({ prompt, agent, model, variant, system, allowedTools, skillFolders }, { systemFile }) => ({
    argv: [
      "claude",
      "-p",
      ...flag("--agent", agent),
      ...flag("--model", splitVariant(model).id),
      ...flag("--effort", splitVariant(model).variant ?? variant),
      ...flag("--allowedTools", allowedTools.join(",")),
      ...skillFolders.flatMap((folder) => flag("--add-dir", folder)),
      ...systemFlag("--system-prompt", "--system-prompt-file", system, systemFile),
    ],
    // The newline stops Claude Code from running a leading `/name`.
    input: prompt.startsWith("/") ? `\n${prompt}` : prompt,
  }),
  acp: {
    program: "claude-agent-acp",
    launch: () => ({ argv: ["claude-agent-acp"] }),
    session({ allowedTools, skillFolders, system }) {
      const meta = { claudeCode: { options: { allowedTools } }, systemPrompt: system ?? undefined };
      return { folders: skillFolders, meta: allowedTools.length || system ? meta : undefined };
    },
    agentSetting: "agent",
  },
};
