import { dirname, join } from "node:path";
import { flag, inheritedVariable, splitVariant } from "../../agents/program_arguments.ts";
import type { Asking } from "../../base/questions.ts";
import type { AgentRequest, Launch, LaunchContext, Target } from "../../model/target.ts";
import { headerWithOnly, settingsAt, settingsInMarkdown } from "../shared/project_settings.ts";

/** Copilot CLI loads these in a folder that it trusts, and `COPILOT_ALLOW_ALL=true` makes it trust any. */
const PROJECT_SETTINGS = [
  ".github/hooks",
  ".github/extensions",
  ".github/copilot/settings.json",
  ".github/copilot/settings.local.json",
  ".github/mcp.json",
  ".github/lsp.json",
  ".mcp.json",
  ".lsp.json",
  ".claude/settings.json",
  ".claude/settings.local.json",
];

/** An agent's other keys can bring MCP servers. Its `tools` only narrow what it may use. */
const isPlainAgent = headerWithOnly(["name", "description", "argument-hint", "model", "tools", "handoffs", "color"]);

/** The agents that are built into VS Code. Copilot CLI has none of them. */
const EDITORS_AGENTS = ["agent", "ask", "edit", "plan"];

const FEATURES = "COPILOT_CLI_ENABLED_FEATURE_FLAGS";

function* projectSettings(folder: string): Asking<string[]> {
  return [
    ...yield* settingsAt(folder, PROJECT_SETTINGS),
    ...yield* settingsInMarkdown(folder, [".github/agents", ".claude/agents"], isPlainAgent),
  ];
}

/** A prompt file names a model as VS Code shows it, such as `Claude Sonnet 4.5 (copilot)` for `claude-sonnet-4.5`. */
function modelId(name: string): string {
  const isShownName = /\s|^GPT-/.test(name);
  return isShownName ? name.replace(/ \(.*/, "").toLowerCase().replaceAll(" ", "-") : name;
}

const adaptOwnRouting: Target["adaptOwnRouting"] = ({ agent, model }, warn) => {
  const isEditors = agent !== null && EDITORS_AGENTS.includes(agent);
  // The agent called "agent" is the default, so nothing is lost with it.
  if (isEditors && agent !== "agent") warn(`the agent "${agent}" is VS Code's own, and is left out`);
  return { agent: isEditors ? null : agent, model: model && modelId(model) };
};

function optionsFor(request: AgentRequest): string[] {
  const { agent, skillFolders } = request;
  const { id, variant = request.variant } = splitVariant(request.model);
  return [
    ...flag("--agent", agent),
    ...flag("--model", id),
    ...flag("--reasoning-effort", variant),
    ...skillFolders.flatMap((folder) => flag("--add-dir", folder)),
  ];
}

/** The script of an extension that sends the prompt. It removes the file, so that a later session gets nothing. */
function scriptFor(promptFile: string): string {
  return `import { existsSync, readFileSync, rmSync } from "node:fs";
import { joinSession } from "@github/copilot-sdk/extension";
const file = ${JSON.stringify(promptFile)};
const session = await joinSession({});
if (existsSync(file)) {
  const prompt = readFileSync(file, "utf8");
  rmSync(file);
  await session.send({ prompt });
}
`;
}

/**
 * The interface takes a first message only on its command line, where other users could read it. But an extension can
 * send one, which is not searched for commands. So the prompt's folder is made a plugin with such an extension.
 */
function openInterface(request: AgentRequest, launchContext: LaunchContext): Launch {
  const { promptFile } = launchContext;
  const plugin = dirname(promptFile);
  const usersFeatures = inheritedVariable(FEATURES, launchContext);
  return {
    argv: ["copilot", ...optionsFor(request), "--plugin-dir", plugin],
    // `--experimental` would turn extensions on too, but is saved for good.
    env: { [FEATURES]: [usersFeatures, "EXTENSIONS"].filter(Boolean).join(",") },
    files: {
      [join(plugin, "plugin.json")]: JSON.stringify({ name: "slash" }),
      [join(plugin, "extensions/prompt/extension.mjs")]: scriptFor(promptFile),
    },
  };
}

export const copilotTarget: Target = {
  id: "copilot",
  takes: ["agent"],
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  projectSettings,
  adaptOwnRouting,
  headless: (request) => ({ argv: ["copilot", "--silent", ...optionsFor(request)] }),
  interactive: openInterface,
  acp: { program: "copilot", launch: () => ({ argv: ["copilot", "--acp"] }), agentSetting: "agent" },
};
