import { flag, splitVariant, systemFlag } from "../../agents/program_arguments.ts";
import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import type { Target } from "../../model/target.ts";
import { headerWithOnly, settingsAt, settingsInMarkdown } from "../shared/project_settings.ts";
import { subfolderNames } from "../shared/records.ts";
import { escapeFileMentions } from "./file_mentions.ts";

/** An agent's other keys can bring hooks, MCP servers and a permission mode. Its `tools` only narrow what it may use. */
const isPlainAgent = headerWithOnly(["name", "description", "model", "effort", "color", "tools", "disallowedTools"]);

/** Skills and commands are not among these, since Claude Code asks before its model calls one that runs anything. */
function* projectSettings(folder: string): Asking<string[]> {
  const skills = yield* subfolderNames(below(folder, ".claude/skills"));
  const pluginManifests = skills.map((name) => `.claude/skills/${name}/.claude-plugin`);
  return [
    ...yield* settingsAt(folder, [".claude/settings.json", ".claude/settings.local.json", ".mcp.json"]),
    ...yield* settingsAt(folder, pluginManifests),
    ...yield* settingsInMarkdown(folder, [".claude/agents"], isPlainAgent),
  ];
}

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
