import { basename, dirname, join } from "node:path";
import { flag, systemFlag } from "../agents/program_arguments.ts";
import type { Asking } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import { type Fields, lenientTextField } from "../formats/fields.ts";
import { readMarkdown } from "../formats/front_matter.ts";
import type { AgentDefinition } from "../model/command.ts";
import type { Host } from "../model/host.ts";
import { type HostFolder, type Layout, placeIn, projectFolders, userFolderAt } from "../model/place.ts";
import type { Target } from "../model/target.ts";
import { readEach } from "../workspace/read_source.ts";
import { pathFrom, type Workspace } from "../workspace/workspace.ts";
import { markdownReader } from "./shared/markdown_command.ts";
import { SKILL_FILE, SKILL_WRITER, skillSyntax, withSkillFolder } from "./shared/skill.ts";
import { atReference, describingKeys } from "./shared/writers.ts";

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

function userFolder(workspace: Workspace): HostFolder {
  return userFolderAt(workspace, pathFrom(workspace, "CLAUDE_CONFIG_DIR") ?? join(workspace.home, ".claude"));
}

function* findAgent(id: string, workspace: Workspace): Asking<AgentDefinition | null> {
  function* ifNamed(file: SourceFile): Asking<AgentDefinition | null> {
    if (!file.text.includes(id)) return null;
    const { fields } = yield* readMarkdown(file, ["name", "model"], { dropsJunk: true });
    return fields.values.name === id ? { model: modelOf(fields), isSubagent: false, source: file.source } : null;
  }
  for (const { path, trustScope } of [...projectFolders(workspace, ".claude"), userFolder(workspace)]) {
    const [agent] = yield* readEach(workspace, trustScope, join(path, "agents"), ifNamed);
    if (agent) return agent;
  }
  return /^(general-purpose|explore|plan)$/i.test(id) ? { model: null, isSubagent: false, source: null } : null;
}

const target: Target = {
  id: "claude",
  providers: ["anthropic"],
  takesAgent: true,
  takesSystem: true,
  // It would read each `@path`, and run a leading `/name`.
  headless: ({ prompt, agent, model, system }, { systemFile }) => ({
    argv: [
      "claude",
      "-p",
      ...flag("--agent", agent),
      ...flag("--model", model),
      ...systemFlag("--system-prompt", "--system-prompt-file", system, systemFile),
    ],
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
    input: prompt.startsWith("/") ? `\n${prompt}` : prompt,
  }),
  acp: () => ({ argv: ["claude-agent-acp"], env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" } }),
};

export const claude: Host = {
  id: "claude",
  title: "Claude Code",
  hiddenFolders: [".claude"],
  read,
  agent: findAgent,
  places: (workspace) => {
    // In Claude Code the user's own beat the project's, and any skill beats any command.
    const bases = [userFolder(workspace), ...projectFolders(workspace, ".claude")];
    return [
      ...bases.map((base) => placeIn(base, "skills", read, SKILLS)),
      ...bases.flatMap((base) =>
        [SKILLS_AMONG_COMMANDS, COMMANDS].map((kind) => placeIn(base, "commands", read, kind))
      ),
    ];
  },
  native: {
    keys: [...KEYS, "description", "argument-hint", "allowed-tools", "disable-model-invocation", "hooks", "effort"],
    fills: /(?<!\\|\$[A-Z]{1,3})\$\d(?!\w|\.\d|,\d{3})/g,
    hasEscape: true,
    shellArguments: "pasted",
    model: { pattern: /^(?:[^\s/]+|arn:\S+)$/, form: "an alias such as haiku, or a model's id" },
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
