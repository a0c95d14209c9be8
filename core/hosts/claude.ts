import { basename, dirname, join } from "node:path";
import type { Asking } from "../ask.ts";
import type { Agent } from "../command.ts";
import { type Fields, lenientTextField } from "../formats/fields.ts";
import { readMarkdown } from "../formats/front_matter.ts";
import { readEach } from "../guard.ts";
import { atReference, describingKeys } from "../habits.ts";
import { type Base, type Host, type Layout, placeIn, projectBases, userBase } from "../host.ts";
import { markdownReader } from "../markdown_command.ts";
import { SKILL_FILE, SKILL_WRITING, skillSyntax, withSkillFolder } from "../skill.ts";
import type { SourceFile } from "../source.ts";
import { pathFrom, type World } from "../world.ts";

const KEYS = ["name", "arguments", "model", "context", "agent", "user-invocable"];
const withColons = (stem: string): string => stem.replaceAll("/", ":");
const SKILLS: Layout = { suffix: SKILL_FILE, hasAliases: true };
const SKILLS_AMONG_COMMANDS: Layout = { ...SKILLS, nested: true, nameOf: withColons };
const COMMANDS: Layout = {
  suffix: ".md",
  nested: true,
  nameOf: (stem) => stem.endsWith("/SKILL") ? null : withColons(stem),
};

function modelOf(fields: Fields): string | null {
  const model = lenientTextField(fields, "model");
  return model === "inherit" ? null : model;
}

const read = markdownReader({
  keys: KEYS,
  dropsJunk: true,
  describesByFirstLine: true,
  define: ({ fields }) => {
    const { path } = fields.file;
    const isSkill = basename(path) === "SKILL.md";
    const subtask = lenientTextField(fields, "context") === "fork";
    const routing = { subtask, agent: subtask ? lenientTextField(fields, "agent") : null, model: modelOf(fields) };
    return {
      alias: isSkill ? lenientTextField(fields, "name") : null,
      hidden: /^(false|no)$/i.test(String(fields.values["user-invocable"])),
      syntax: () => ({
        ...skillSyntax(fields, isSkill, "used"),
        blocks: ["inline", "fence"],
        blockNeedsSpace: true,
        referenceFolder: isSkill ? dirname(path) : undefined,
        references: "at",
        quotedReferences: true,
      }),
      finish: (template) => ({ ...routing, template: isSkill ? withSkillFolder(template, path) : template }),
    };
  },
});

function userFolder(world: World): Base {
  return userBase(world, pathFrom(world, "CLAUDE_CONFIG_DIR") ?? join(world.home, ".claude"));
}

function* findAgent(id: string, world: World): Asking<Agent | null> {
  function* ifNamed(file: SourceFile): Asking<Agent | null> {
    if (!file.text.includes(id)) return null;
    const { fields } = yield* readMarkdown(file, ["name", "model"], { dropsJunk: true });
    return fields.values.name === id ? { model: modelOf(fields), isSubagent: false, source: file.source } : null;
  }
  for (const { path, ground } of [...projectBases(world, ".claude"), userFolder(world)]) {
    const [agent] = yield* readEach(world, ground, join(path, "agents"), ifNamed);
    if (agent) return agent;
  }
  return /^(general-purpose|explore|plan)$/i.test(id) ? { model: null, isSubagent: false, source: null } : null;
}

export const claude: Host = {
  id: "claude",
  read,
  agent: findAgent,
  places: (world) => {
    // In Claude Code the user's own beat the project's, and any skill beats any command.
    const bases = [userFolder(world), ...projectBases(world, ".claude")];
    return [
      ...bases.map((base) => placeIn(base, "skills", read, SKILLS)),
      ...bases.flatMap((base) =>
        [SKILLS_AMONG_COMMANDS, COMMANDS].map((kind) => placeIn(base, "commands", read, kind))
      ),
    ];
  },
  habits: {
    title: "Claude Code",
    keys: [...KEYS, "description", "argument-hint", "allowed-tools", "disable-model-invocation", "hooks", "effort"],
    fills: /(?<!\\|\$[A-Z]{1,3})\$\d(?!\w|\.\d|,\d{3})/g,
    hasEscape: true,
    shellArguments: "pasted",
    model: { pattern: /^(?:[^\s/]+|arn:\S+)$/, form: "an alias such as haiku, or a model's id" },
  },
  writing: {
    ...SKILL_WRITING,
    folder: "commands",
    suffix: ".md",
    keys: (facts) => ({
      ...describingKeys(facts),
      model: facts.model,
      ...facts.subtask && { context: "fork", agent: facts.agent },
    }),
    block: (command) => command.includes("`") ? `\`\`\`!\n${command}\n\`\`\`` : `!\`${command}\``,
    reference: (path, lines) => /\s/.test(path) ? `@"${atReference(path, lines).slice(1)}"` : atReference(path, lines),
  },
};
