import { flag, splitVariant, systemFlag } from "../../agents/program_arguments.ts";
import { deferred } from "../../base/questions.ts";
import type { Target } from "../../model/target.ts";

export const claudeTarget: Target = {
  id: "claude",
  providers: ["anthropic"],
  takesAgent: true,
  takesSystem: true,
  takesAllowedTools: true,
  efforts: ["low", "medium", "high", "xhigh", "max"],
  escapeMentions: deferred(async () => (await import("./file_mentions.ts")).escapeFileMentions),
  projectSettings: deferred(async () => (await import("./project_settings.ts")).projectSettings),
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
  sessionMetaFor: ({ allowedTools, system }) => ({
    claudeCode: { options: { allowedTools } },
    systemPrompt: system ?? undefined,
  }),
  acp: () => ({ argv: ["claude-agent-acp"] }),
};
