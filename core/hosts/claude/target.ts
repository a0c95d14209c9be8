import { flag, splitVariant, systemFlag } from "../../agents/program_arguments.ts";
import type { Target } from "../../model/target.ts";

export const claudeTarget: Target = {
  id: "claude",
  providers: ["anthropic"],
  takesAgent: true,
  takesSystem: true,
  takesAllowedTools: true,
  efforts: ["low", "medium", "high", "xhigh", "max"],
  // The variable stops Claude Code from expanding `@path`, and the newline from running a leading `/name`.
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
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
    input: prompt.startsWith("/") ? `\n${prompt}` : prompt,
  }),
  sessionMetaFor: ({ allowedTools, system }) => ({
    claudeCode: { options: { allowedTools } },
    systemPrompt: system ?? undefined,
  }),
  acp: () => ({ argv: ["claude-agent-acp"], env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" } }),
};
