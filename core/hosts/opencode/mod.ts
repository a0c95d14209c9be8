import { deferred, lazy } from "../../base/questions.ts";
import { lenientTextField } from "../../formats/fields.ts";
import type { Host } from "../../model/host.ts";
import { type Layout, type Place, placeIn } from "../../model/place.ts";
import { isSwitchedOn, type Workspace } from "../../workspace/workspace.ts";
import { type Configuration, configurations } from "./configuration.ts";
import { ROUTING, routingOf, SYNTAX } from "./keys.ts";
import { openCodeTarget } from "./target.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import {
  NESTED_SKILLS,
  PLAIN_SKILL_WRITER,
  projectAndHome,
  readSkill,
  SKILL_BEHAVIOUR,
  skillFoldersIn,
} from "../shared/skill.ts";
import { atReference, describingKeys } from "../shared/writers.ts";

const starters = lazy(() => import("./starter.ts"));
const readJson = deferred(async () => (await import("./json_commands.ts")).readJson);

const readMarkdown = markdownReader({
  keys: ["name", ...ROUTING],
  // Version 1 renames a command by this key, and version 2 ignores the key.
  spareNameFrom: (fields) => lenientTextField(fields, "name"),
  define: ({ fields }) => {
    const routing = routingOf(fields);
    return { syntax: () => SYNTAX, finish: (template) => ({ template, ...routing }) };
  },
});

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

function alsoReads(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  if (isSwitchedOn(workspace, "OPENCODE_DISABLE_EXTERNAL_SKILLS")) return [];
  const names = isSwitchedOn(workspace, "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS") ? [".agents"] : [".claude", ".agents"];
  return skillFoldersIn(names.flatMap((name) => projectAndHome(workspace, name)), NESTED_SKILLS);
}

export const opencode: Host = {
  id: "opencode",
  title: "OpenCode",
  hiddenFolders: [".opencode"],
  read: readMarkdown,
  agent: deferred(async () => (await import("./agents.ts")).findAgent),
  code: {
    files: deferred(async () => (await import("./plugins.ts")).findPlugins),
    toolRules: deferred(async () => (await import("./tool_settings.ts")).readToolRules),
    addedSkills: { read: readSkill, layout: NESTED_SKILLS },
    toolFolders: ".opencode/plugins and .opencode/tools",
    starterOption: "tool",
    *starter(name) {
      return (yield* starters()).starterTool(name);
    },
  },
  places,
  installedPlaces: deferred(async () => (await import("./skill_paths.ts")).configuredSkillPlaces),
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
    folder: "commands",
    suffix: ".md",
    keys: (metadata) => ({
      ...describingKeys(metadata),
      agent: metadata.agent,
      model: metadata.model,
      subtask: metadata.agent ? metadata.subtask : metadata.subtask || null,
    }),
    all: "$ARGUMENTS",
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
