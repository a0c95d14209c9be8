import { flag, splitVariant, systemFlag } from "../../agents/program_arguments.ts";
import { below } from "../../base/paths.ts";
import { type Asking, warn } from "../../base/questions.ts";
import type { AgentRequest, LaunchContext, Target } from "../../model/target.ts";
import { headerWithOnly, settingsAt, settingsInMarkdown } from "../shared/project_settings.ts";
import { subfolderNames } from "../shared/records.ts";
import { escapeFileMentions, escapeTypedMentions } from "./file_mentions.ts";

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

function optionsFor(request: AgentRequest, launchContext: LaunchContext): string[] {
  const { agent, system, allowedTools, skillFolders } = request;
  const { id, variant = request.variant } = splitVariant(request.model);
  return [
    ...flag("--agent", agent),
    ...flag("--model", id),
    ...flag("--effort", variant),
    ...flag("--allowedTools", allowedTools.join(",")),
    ...skillFolders.flatMap((folder) => flag("--add-dir", folder)),
    ...systemFlag("--system-prompt", "--system-prompt-file", system, launchContext),
  ];
}

/** A newline stops a headless Claude Code from running a leading `/name`. */
function notAsCommand(prompt: string): string {
  return prompt.startsWith("/") ? `\n${prompt}` : prompt;
}

/** A whole message that closes the interface. A full stop after it makes it text. */
const LEAVES = /^(exit|quit|:w?q!?)$/;

/** The interface drops control characters. They are dropped here first, since one could hide a mention from slash. */
function* asTypedText(prompt: string): Asking<string> {
  const typed = prompt.replace(/\r\n?|[\v\f\x85]/g, "\n").replace(/[^\P{Cc}\t\n]/gu, "");
  if (typed !== prompt) yield* warn("Claude Code's interface leaves out carriage returns and control characters");
  return LEAVES.test(typed.trim()) ? `${typed.trim()}.` : typed;
}

export const claudeTarget: Target = {
  id: "claude",
  takes: ["agent", "system", "allowedTools"],
  nameModel: ({ provider, id }) => provider === "anthropic" ? id : null,
  efforts: ["low", "medium", "high", "xhigh", "max"],
  escapeMentions: escapeFileMentions,
  projectSettings,
  headless: (request, launchContext) => ({
    argv: ["claude", "-p", ...optionsFor(request, launchContext)],
    input: notAsCommand(request.prompt),
  }),
  // Claude Code takes piped text as its first message, and then opens the terminal itself.
  *interactive(request, launchContext) {
    const typed = yield* asTypedText(request.prompt);
    return {
      argv: [
        "claude",
        ...optionsFor({ ...request, system: null }, launchContext),
        ...flag("--system-prompt-file", request.system && launchContext.systemFile),
      ],
      input: yield* escapeTypedMentions(typed, launchContext.workspace),
    };
  },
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
