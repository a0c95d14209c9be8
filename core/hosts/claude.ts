import { flag, splitVariant, systemFlag } from "../agents/program_arguments.ts";
import { deferred, lazy } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import { type Place, placeIn, projectFolders } from "../model/place.ts";
import type { Target } from "../model/target.ts";
import type { Workspace } from "../workspace/workspace.ts";
import {
  CLAUDE_KEYS,
  CLAUDE_SKILLS,
  claudeHome,
  claudeReader,
  COMMANDS,
  SKILLS_AMONG_COMMANDS,
} from "./claude/reader.ts";
import { SKILL_WRITER } from "./shared/skill_syntax.ts";
import { atReference, describingKeys } from "./shared/writers.ts";

const read = claudeReader();

/** In Claude Code the user's own beat the project's, and any skill beats any command. */
function places(workspace: Workspace): Place[] {
  const folders = [claudeHome(workspace), ...projectFolders(workspace, ".claude")];
  const skills = folders.map((folder) => placeIn(folder, "skills", read, CLAUDE_SKILLS));
  const commands = folders.flatMap((folder) => [
    placeIn(folder, "commands", read, SKILLS_AMONG_COMMANDS),
    placeIn(folder, "commands", read, COMMANDS),
  ]);
  return [...skills, ...commands];
}

const target: Target = {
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
  sessionMetaFor: (allowedTools) => ({ claudeCode: { options: { allowedTools } } }),
  acp: () => ({ argv: ["claude-agent-acp"], env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" } }),
};

export const claude: Host = {
  id: "claude",
  title: "Claude Code",
  hiddenFolders: [".claude"],
  read,
  agent: deferred(async () => (await import("./claude/agents.ts")).findClaudeAgent),
  places,
  installedPlaces: deferred(async () => (await import("./claude/plugins.ts")).claudePluginPlaces),
  pluginAt: deferred(async () => (await import("./claude/plugins.ts")).claudePluginAt),
  packaging: {
    manifests: [".claude-plugin/plugin.json"],
    marketplace: ".claude-plugin/marketplace.json",
    pathKeys: ["commands", "skills", "agents", "hooks"],
    ownsLooseCommands: true,
  },
  programFolders: deferred(async () => (await import("./claude/plugins.ts")).pluginProgramFolders),
  native: {
    expectedYaml: "forgives one-line values",
    scalarKeys: ["name", "model", "context", "agent", "user-invocable"],
    keys: [
      ...CLAUDE_KEYS,
      "description",
      "argument-hint",
      "allowed-tools",
      "disable-model-invocation",
      "hooks",
      "effort",
    ],
    fills: /(?<!\\|\$[A-Z]{1,3})\$\d(?!\w|\.\d|,\d{3})/g,
    hasEscape: true,
    shellArguments: "pasted",
    model: { pattern: /^(?:[^\s/]+|arn:\S+)$/, form: "an alias such as haiku, or a model's id" },
    blockPermissions: lazy(async () => (await import("./claude/allowed_tools.ts")).allowedTools),
  },
  writer: {
    ...SKILL_WRITER,
    folder: "commands",
    suffix: ".md",
    keys: (metadata) => ({
      ...describingKeys(metadata),
      model: metadata.model,
      ...metadata.subtask && { context: "fork", agent: metadata.agent },
    }),
    block: (command) => command.includes("`") ? `\`\`\`!\n${command}\n\`\`\`` : `!\`${command}\``,
    reference: (path, lines) => /\s/.test(path) ? `@"${atReference(path, lines).slice(1)}"` : atReference(path, lines),
  },
  target,
  mcpClient: { name: /claude.code/i, fills: "a word each" },
};
