import { basename, dirname } from "node:path";
import { type Fields, lenientTextField } from "../../formats/fields.ts";
import { type HostFolder, hostHome, type Layout, type Reader } from "../../model/place.ts";
import { SKILL_FILE_NAME } from "../../model/skill_format.ts";
import type { Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import { isUninvocable, SKILLS } from "../shared/skill.ts";
import { allowedToolsOf, skillCommand, skillSyntax, type Variables } from "../shared/skill_syntax.ts";

export const CLAUDE_KEYS = ["name", "arguments", "model", "context", "agent", "user-invocable"];

function withColons(stem: string): string {
  return stem.replaceAll("/", ":");
}

/** `git/squash.md` is `git:squash`. */
export const COMMANDS: Layout = {
  suffix: ".md",
  nested: true,
  nameOf: (stem) => stem.endsWith("/SKILL") ? null : withColons(stem),
};

/** A skill is named after its folder. Its key `name` gives it a second name. */
export const CLAUDE_SKILLS: Layout = { ...SKILLS, ownName: "is an alias" };

export const SKILLS_AMONG_COMMANDS: Layout = { ...CLAUDE_SKILLS, nested: true, nameOf: withColons };

/** What a plugin adds to the reading of its files. */
interface PluginReading {
  readonly name: string;
  readonly variables: Variables;
  /** Whether the key `name` is the first name, as it is for a skill that a manifest lists by itself. */
  readonly namedByKey?: boolean;
}

export function modelOf(fields: Fields): string | null {
  const model = lenientTextField(fields, "model");
  return model === "inherit" ? null : model;
}

export function claudeSyntax(fields: Fields, isSkill: boolean, variables?: Variables): Syntax {
  return {
    ...skillSyntax(fields, { evidence: isSkill ? "any use" : undefined, variables }),
    blocks: ["inline", "fence"],
    blockNeedsSpace: true,
    references: "at",
    quotedReferences: true,
    referenceFolder: isSkill ? dirname(fields.file.path) : undefined,
  };
}

/** The key `name` gives a second name to a skill. In a plugin it does so for a command too, with and without a prefix. */
function aliasesOf(fields: Fields, isSkill: boolean, plugin?: PluginReading): string[] {
  const name = lenientTextField(fields, "name");
  if (!name) return [];
  if (plugin) return [`${plugin.name}:${name}`, name];
  return isSkill ? [name] : [];
}

/** Makes a reader of Claude Code's commands and skills. A key of the wrong type is passed over, as it is there. */
export function claudeReader(plugin?: PluginReading): Reader {
  return markdownReader({
    keys: CLAUDE_KEYS,
    dropsJunk: true,
    describesByFirstLine: true,
    nameFrom: (fields) => plugin?.namedByKey ? aliasesOf(fields, true, plugin)[0] ?? null : null,
    define({ fields }) {
      const isSkill = basename(fields.file.path) === SKILL_FILE_NAME;
      const subtask = lenientTextField(fields, "context") === "fork";
      const routing = { subtask, agent: subtask ? lenientTextField(fields, "agent") : null, model: modelOf(fields) };
      return {
        isSkill,
        aliases: aliasesOf(fields, isSkill, plugin),
        hidden: isUninvocable(fields),
        syntax: () => claudeSyntax(fields, isSkill, plugin?.variables),
        finish: (template) =>
          isSkill
            ? { ...routing, ...skillCommand(template, fields, plugin?.variables) }
            : { ...routing, template, allowedTools: allowedToolsOf(fields, plugin?.variables) },
      };
    },
  });
}

export function claudeHome(workspace: Workspace): HostFolder {
  return hostHome(workspace, "CLAUDE_CONFIG_DIR", ".claude");
}
