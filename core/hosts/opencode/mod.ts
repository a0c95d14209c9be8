import { dirname } from "node:path";
import { usageError } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import { orWarn, silently } from "../../base/or_warn.ts";
import { resolvePath } from "../../base/paths.ts";
import { type Asking, deferred, inspect, isTrusted, warn } from "../../base/questions.ts";
import type { CodeStarter, Host } from "../../model/host.ts";
import { withOwnSkill } from "../../model/own_skill.ts";
import { type Layout, type Place, placeIn, projectAndHome } from "../../model/place.ts";
import { isWithheld } from "../../workspace/private_paths.ts";
import { isSwitchedOn, type Workspace } from "../../workspace/workspace.ts";
import { atReference, describingKeys, MARKDOWN_WRITER } from "../shared/markdown_command.ts";
import { installedFolder, withoutRepeats } from "../shared/plugin.ts";
import { textsIn } from "../shared/records.ts";
import { NESTED_SKILLS, PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR, skillFoldersIn } from "../shared/skill.ts";
import { findAgent } from "./agents.ts";
import { readJson, readMarkdown, ROUTING } from "./commands.ts";
import { type Configuration, configurations, readJsonIfMentions } from "./configuration.ts";
import { hasSubstitution, resolveValue } from "./substitute.ts";
import { openCodeTarget } from "./target.ts";

const COMMAND_LAYOUT: Layout = { suffix: ".md", nested: true, ownName: "is a spare name" };
/** In version 2, `skills/NAME.md` is a skill too. */
const FLAT_SKILLS: Layout = { suffix: ".md", ownName: "replaces", nameOf: (stem) => stem === "SKILL" ? null : stem };

function commandPlacesIn(configuration: Configuration): Place[] {
  if (!configuration.isFolder) return [{ ...configuration, read: readJson }];
  return ["commands", "command"].map((name) => placeIn(configuration, name, readMarkdown, COMMAND_LAYOUT));
}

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
  return [...all.flatMap(commandPlacesIn), ...all.filter(({ isFolder }) => isFolder).flatMap(skillPlacesIn)];
}

/** The folders of skills that configurations name under `skills.paths`. A relative one starts from the project. */
function* configuredSkillPlaces(workspace: Workspace): Asking<Place[]> {
  const places: Place[] = [];
  for (const configuration of configurations(workspace).filter(({ isFolder }) => !isFolder)) {
    const fields = yield* silently(readJsonIfMentions(configuration, '"skills"', workspace));
    const { trustScope } = configuration;
    const written = fields?.values.skills;
    for (const relative of textsIn(isRecord(written) ? written.paths : written)) {
      const waitsForTrust = `${fields!.file.source}: the skills in ${relative} are read only after \`slash trust\``;
      if (hasSubstitution(relative) && trustScope.kind === "project" && !(yield* isTrusted(trustScope.owner))) {
        yield* warn(waitsForTrust);
        continue;
      }
      const filled = yield* orWarn(resolveValue(relative, fields!, ["skills"], workspace), "its skills are left out");
      if (!filled) continue;
      const path = resolvePath(trustScope.root, String(filled), workspace.home);
      const found = yield* inspect(path);
      if (!found) continue;
      if ((yield* isWithheld(workspace, trustScope, found)) && !(yield* isTrusted(trustScope.owner))) {
        yield* warn(waitsForTrust);
        continue;
      }
      const isUsers = trustScope.kind === "user";
      const folder = isUsers
        ? installedFolder(path, true, { ...configuration, path: dirname(configuration.path) }, workspace)
        : { path, trustScope };
      places.push(...withOwnSkill({ ...folder, distance: Infinity, read: readSkill, layout: NESTED_SKILLS }));
    }
  }
  return withoutRepeats(places);
}

function alsoReads(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  if (isSwitchedOn(workspace, "OPENCODE_DISABLE_EXTERNAL_SKILLS")) return [];
  const names = isSwitchedOn(workspace, "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS") ? [".agents"] : [".claude", ".agents"];
  return skillFoldersIn(names.flatMap((name) => projectAndHome(workspace, name)), NESTED_SKILLS);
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
  title: "OpenCode",
  hiddenFolders: [".opencode"],
  read: readMarkdown,
  agent: findAgent,
  code: {
    files: deferred(async () => (await import("./plugins.ts")).findPlugins),
    toolRules: deferred(async () => (await import("./tool_settings.ts")).readToolRules),
    agents: deferred(async () => (await import("./list_agents.ts")).listAgents),
    addedSkills: { read: readSkill, layout: NESTED_SKILLS },
    toolFolders: ".opencode/plugins and .opencode/tools",
    starterOption: "tool",
    starter: starterTool,
  },
  places,
  installedPlaces: configuredSkillPlaces,
  alsoReads,
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: [] },
  native: {
    keys: ["template", "description", "argument-hint", ...ROUTING],
    yaml: "forgives colons",
    fills: /\$[1-9]\d*|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
    model: { pattern: /^[^\s/]+\/\S+$/, form: "provider/id" },
  },
  // Version 2 fills nothing in a skill, and version 1 reads it as a command.
  skillWriter: { ...PLAIN_SKILL_WRITER, mayFill: /\$[1-9]\d*/, mayRun: /!`[^`]+`/ },
  writer: {
    ...MARKDOWN_WRITER,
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
  target: openCodeTarget,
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
