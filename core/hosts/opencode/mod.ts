import { usageError } from "../../base/failure.ts";
import { deferred, lazy } from "../../base/questions.ts";
import type { CodeStarter, Host } from "../../model/host.ts";
import { type Layout, type Place, placeIn } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { atReference, describingKeys, MARKDOWN_WRITER } from "../shared/markdown_command.ts";
import { NESTED_SKILLS, PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR } from "../shared/skill.ts";
import { findAgent } from "./agents.ts";
import { commandPlacesIn, commandReader, ROUTING } from "./commands.ts";
import { type Configuration, configurations } from "./configuration.ts";
import { OPENCODE } from "./edition.ts";
import { borrowedSkills, configuredSkillPlaces } from "./skills.ts";

// Version 1 renames a command by its key `name`, and version 2 ignores the key.
const readCommand = commandReader("spareNameFrom");
const COMMAND_LAYOUT: Layout = { suffix: ".md", nested: true, ownName: "is a spare name" };
/** In version 2, `skills/NAME.md` is a skill too. */
const FLAT_SKILLS: Layout = { suffix: ".md", ownName: "replaces", nameOf: (stem) => stem === "SKILL" ? null : stem };

function skillPlacesIn(configuration: Configuration): Place[] {
  return [
    placeIn(configuration, "skills", readSkill, NESTED_SKILLS),
    placeIn(configuration, "skills", readSkill, FLAT_SKILLS),
    placeIn(configuration, "skill", readSkill, NESTED_SKILLS),
  ];
}

/** Any command beats any skill. */
function places(workspace: Workspace): Place[] {
  const all = configurations(workspace);
  const commands = all.flatMap((configuration) => commandPlacesIn(configuration, readCommand, COMMAND_LAYOUT));
  return [...commands, ...all.filter(({ isFolder }) => isFolder).flatMap(skillPlacesIn)];
}

/** What `slash new --tool` writes. */
function starterTool(name: string): CodeStarter {
  if (!/^\w[\w-]{0,63}$/.test(name)) {
    throw usageError(`"${name}" cannot be the name of a tool: use letters, digits, _ and -`);
  }
  const text = `import { Plugin } from "@opencode/plugin";

export default Plugin.define({
  id: "local.${name}",
  async setup(ctx) {
    await ctx.tool.transform((tools) => {
      tools.add({
        name: "${name}",
        description: "Greet someone",
        input: { type: "object", properties: { who: { type: "string" } }, additionalProperties: false },
        execute: async ({ who = "world" }) => ({ content: \`Hello, \${who}\` }),
      });
    });
  },
});
`;
  return { path: `plugins/${name}.ts`, text, isUserOnly: false, call: ["tool", "call", name] };
}

export const opencode: Host = {
  id: "opencode",
  title: OPENCODE.title,
  hiddenFolders: OPENCODE.hiddenFolders,
  read: readCommand,
  agent: findAgent,
  code: {
    files: deferred(async () => (await import("./code/plugins.ts")).findPluginFiles),
    toolRules: deferred(async () => (await import("./code/tool_settings.ts")).readToolRules),
    agents: deferred(async () => (await import("./code/list_agents.ts")).listAgents),
    addedSkills: { read: readSkill, layout: NESTED_SKILLS },
    toolFolders: ".opencode/plugins and .opencode/tools",
    starterOption: "tool",
    starter: starterTool,
  },
  places,
  installedPlaces: (workspace) => configuredSkillPlaces(workspace, OPENCODE, readSkill),
  alsoReads: (workspace) => borrowedSkills(workspace, OPENCODE),
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: [] },
  native: {
    keys: ["template", "description", "argument-hint", ...ROUTING],
    yaml: "forgives colons",
    fills: /\$[1-9]\d*|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
    model: { pattern: /^[^\s/]+\/\S+$/, form: "provider/id" },
  },
  lint: lazy(async () => (await import("./rules/mod.ts")).openCodeLint),
  skillList: lazy(async () => (await import("./skill_list.ts")).skillList),
  // Version 2 fills nothing in a skill, and version 1 reads a skill as a command.
  skillWriter: { ...PLAIN_SKILL_WRITER, mayFill: /\$[1-9]\d*/, mayRun: /!`[^`]+`/ },
  writer: {
    ...MARKDOWN_WRITER,
    ignoresBackslash: true,
    keys: (metadata) => ({
      ...describingKeys(metadata),
      agent: metadata.agent,
      model: metadata.model,
      subtask: metadata.agent ? metadata.subtask : metadata.subtask || null,
    }),
    positions: [(index) => `$${index + 1}`],
    block: (command) => `!\`${command}\``,
    reference: atReference,
  },
  mcpClient: {
    name: /^opencode$/i,
    fills: "a word each",
    // Version 1 fetches every prompt as it starts, with `$1` for the arguments, and later expands the result again.
    // Each command's shell blocks would run uncalled, and their output would run too.
    refusesPrompts: (version) =>
      version.startsWith("1.")
        ? "OpenCode 1 is offered the tools alone; `slash convert --into opencode` gives it the commands"
        : null,
  },
};
