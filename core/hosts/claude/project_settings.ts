import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { headerWithOnly, settingsAt, settingsInMarkdown } from "../shared/project_settings.ts";
import { subfolderNames } from "../shared/records.ts";

/** An agent's other keys can bring hooks, MCP servers and a permission mode. Its `tools` only narrow what it may use. */
const isPlainAgent = headerWithOnly(["name", "description", "model", "effort", "color", "tools", "disallowedTools"]);

/** Skills and commands are not among these, since Claude Code asks before its model calls one that runs anything. */
export function* projectSettings(folder: string): Asking<string[]> {
  const skills = yield* subfolderNames(below(folder, ".claude/skills"));
  const pluginManifests = skills.map((name) => `.claude/skills/${name}/.claude-plugin`);
  return [
    ...yield* settingsAt(folder, [".claude/settings.json", ".claude/settings.local.json", ".mcp.json"]),
    ...yield* settingsAt(folder, pluginManifests),
    ...yield* settingsInMarkdown(folder, [".claude/agents"], isPlainAgent),
  ];
}
