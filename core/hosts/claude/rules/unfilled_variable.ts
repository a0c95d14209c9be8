import { matchesExcept } from "../../../check/shared/template_queries.ts";
import type { HostRule } from "../../../model/host.ts";

/** A variable for a skill's or a plugin's folder at the start of a path, in any of the usual spellings. */
const FOLDER_VARIABLE = /(?<!\\)\$\{?CLAUDE_(?:SKILL|PLUGIN)_(?:ROOT|DIR|PATH)\}?(?="?\/)/g;
const PLUGIN_ROOT = "${CLAUDE_PLUGIN_ROOT}";
const SKILL_FOLDER = "${CLAUDE_SKILL_DIR}";
/** Hooks and servers do get the plugin's folder in their environment, and a text may explain how to write one. */
const ABOUT_PLUGINS = /hooks\.json|\.mcp\.json|mcpServers|(?:Pre|Post)ToolUse|SessionStart/;

export const unfilledVariable: HostRule = {
  id: "unfilled-variable",
  severity: "warning",
  doc: {
    summary: "a path from a variable that nothing sets, such as `$CLAUDE_PLUGIN_ROOT`",
    why: `Claude Code replaces the exact texts ${PLUGIN_ROOT} and, in a skill, ${SKILL_FOLDER}. It sets no such ` +
      "variable for the shell, so any other spelling gives a path that leads nowhere.",
    faulty: { ".claude/skills/tidy/SKILL.md": "Run ${CLAUDE_SKILL_ROOT}/tidy.sh.\n" },
    fixed: { ".claude/skills/tidy/SKILL.md": "Run ${CLAUDE_SKILL_DIR}/tidy.sh.\n" },
  },
  checkCommand({ entry: { definition: { isSkill } }, command: { template } }) {
    const { text } = template;
    // A file with the right spelling of the plugin's folder may belong to a plugin whose manifest is out of sight.
    const spans = matchesExcept(text, FOLDER_VARIABLE, [])
      .filter(({ raw }) => raw !== PLUGIN_ROOT && !(isSkill && raw === SKILL_FOLDER));
    if (!spans.length || ABOUT_PLUGINS.test(text)) return [];

    // One finding for each spelling is enough, since one search and replace mends them all.
    return [...Map.groupBy(spans, ({ raw }) => raw)].flatMap(([raw, [first]]) => {
      const name = raw.replace(/\W/g, "");
      if (text.includes(`${name}=`)) return [];
      return [{
        at: template.locate(first!),
        message: `Claude Code does not fill ${raw} here, and sets no such variable`,
        fix: isSkill && name.includes("SKILL") ? `write ${SKILL_FOLDER}` : `in a plugin, write ${PLUGIN_ROOT}`,
      }];
    });
  },
};
