// Skills as every host but Claude Code has them: with Claude Code's placeholders, but no shell blocks or references.
import { basename, dirname } from "node:path";
import { below } from "../../base/paths.ts";
import { type Fields, lenientTextField } from "../../formats/fields.ts";
import type { NativeBehaviour } from "../../model/native_behaviour.ts";
import type { HostFolder, Layout, Place, Reader } from "../../model/place.ts";
import { type PolicyFile, type SkillWriterSpec, USER_ONLY_KEY } from "../../model/writer_spec.ts";
import type { Syntax } from "../../template/syntax.ts";
import { markdownReader } from "./markdown_command.ts";
import { skillCommand, skillSyntax, type Variables } from "./skill_syntax.ts";

const SKILL_FILE = "/SKILL.md";

/** `NAME/SKILL.md`, one level deep. */
export const SKILLS: Layout = { suffix: SKILL_FILE, ownName: "replaces" };

/** `NAME/SKILL.md` at any depth. The folders that group the skills are no part of their names. */
export const NESTED_SKILLS: Layout = { ...SKILLS, nested: true, nameOf: (stem) => basename(stem) };

/** What the Agent Skills format asks of a file. */
export const SKILL_BEHAVIOUR: NativeBehaviour = {
  followsSkillFormat: true,
  expectedYaml: "strict",
  keys: ["name", "description", "license", "compatibility", "metadata", "allowed-tools"],
  required: ["name", "description"],
};

/** The Agent Skills format itself, which has no placeholders, blocks or references. */
export const PLAIN_SKILL_WRITER: SkillWriterSpec = {
  folder: "skills",
  suffix: SKILL_FILE,
  keys: ({ name, description, isUserOnly }) => ({
    name,
    description: description ?? name,
    [USER_ONLY_KEY]: isUserOnly || null,
  }),
};

/** Codex passes over the common key, and reads this file, in the shared folder of skills too. */
export const CODEX_POLICY: PolicyFile = {
  name: "agents/openai.yaml",
  section: "policy",
  key: "allow_implicit_invocation",
};

interface SkillOptions {
  /** The keys that can name a skill, strongest first. */
  readonly nameKeys?: readonly string[];
  /** The name of the plugin that goes before the skill's own. */
  readonly prefix?: string;
  /** The placeholders that this host adds, given the skill's folder. */
  readonly variables?: (folder: string) => Variables;
  /** Whether `user-invocable: false` keeps a skill out of this host's menu. */
  readonly canHide?: boolean;
  /** The placeholders of the body, where they are not those of Claude Code. */
  readonly syntax?: Syntax;
}

export function isUninvocable({ values }: Fields): boolean {
  return /^(false|no)$/i.test(String(values["user-invocable"]));
}

/** Makes a reader of skills. A skill is named by its front matter, and answers to its folder's name too. */
export function skillReader({ nameKeys = ["name"], prefix, variables, canHide, syntax }: SkillOptions = {}): Reader {
  return markdownReader({
    keys: [...nameKeys, "arguments"],
    dropsJunk: true,
    nameFrom(fields) {
      const name = nameKeys.map((key) => lenientTextField(fields, key)).find(Boolean) ?? null;
      return name && prefix ? `${prefix}:${name}` : name;
    },
    define({ fields }, { byPath }) {
      const folder = dirname(fields.file.path);
      return {
        isSkill: true,
        aliases: [byPath],
        hidden: canHide && isUninvocable(fields),
        syntax: () => syntax ?? skillSyntax(fields, { evidence: "all arguments", variables: variables?.(folder) }),
        finish: (template) => skillCommand(template, fields, variables?.(folder)),
      };
    },
  });
}

export const readSkill: Reader = skillReader();

/** The `skills` in each of these folders, for a host that reads another's. */
export function skillFoldersIn(folders: readonly HostFolder[], layout: Layout): Pick<Place, "path" | "layout">[] {
  return folders.map(({ path }) => ({ path: below(path, "skills"), layout }));
}
