// Kilo is a fork of OpenCode 1, with other folders. Its workflows are left from the editor extension that it once was.
import { basename, dirname, join } from "node:path";
import { lazy } from "../../base/questions.ts";
import type { Fields } from "../../formats/fields.ts";
import type { Violation } from "../../model/finding.ts";
import type { Host } from "../../model/host.ts";
import { type HostFolder, type Layout, type Place, placeIn, userFolderAt } from "../../model/place.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { findAgent } from "../opencode/agents.ts";
import { commandPlacesIn, commandReader, SYNTAX } from "../opencode/commands.ts";
import { type Configuration, configurations, projectRoots } from "../opencode/configuration.ts";
import { type Edition, OPENCODE } from "../opencode/edition.ts";
import { opencode } from "../opencode/mod.ts";
import { borrowedSkills, configuredSkillPlaces } from "../opencode/skills.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import { rejectNonText } from "../shared/non_text.ts";
import { NESTED_SKILLS, PLAIN_SKILL_WRITER, SKILL_BEHAVIOUR, skillReader } from "../shared/skill.ts";

export const KILO: Edition = {
  title: "Kilo",
  program: "kilo",
  prefix: "KILO",
  hiddenFolders: [".kilo", ".kilocode"],
  jsonNames: [...OPENCODE.jsonNames, "kilo.jsonc", "kilo.json"],
  // Kilo takes `build` for `code`.
  primaryAgents: ["code", "build", "plan", "ask", "debug", "orchestrator"],
};

const COMMAND_LAYOUT: Layout = { suffix: ".md", nested: true, ownName: "replaces" };

const read = commandReader("nameFrom");
const readSkill = skillReader({ syntax: { ...SYNTAX, blocks: undefined, references: undefined } });

/** Kilo describes a workflow by its first line of prose after a heading. */
function describeWorkflow(name: string, text: string): string {
  const lines = text.split("\n").map((line) => line.trim());
  const heading = lines.findIndex((line) => line.startsWith("#"));
  const prose = heading < 0 ? undefined : lines.slice(heading).find((line) => line && !line.startsWith("#"));
  return prose?.slice(0, 200) ?? `Workflow: ${name}`;
}

const readWorkflow = markdownReader({
  define: ({ body }, { name }) => ({ description: describeWorkflow(name, body.text), syntax: () => SYNTAX }),
});

function workflowPlacesIn(root: HostFolder): Place[] {
  return KILO.hiddenFolders.map((name) => placeIn(root, `${name}/workflows`, readWorkflow, { suffix: ".md" }));
}

/** Whether this is a project's `opencode.json`, whose commands slash lists as OpenCode's. */
function isOpenCodes({ path, trustScope }: Configuration): boolean {
  return OPENCODE.jsonNames.includes(basename(path)) && trustScope.kind === "project" &&
    dirname(path) === trustScope.root;
}

/** A command beats a workflow that lies no nearer, and either beats any skill. */
function places(workspace: Workspace): Place[] {
  const own = configurations(workspace, KILO)
    .map((configuration) => ({
      ...configuration,
      listedBy: isOpenCodes(configuration) ? opencode.id : undefined,
      isSuperseded: configuration.path.endsWith(".kilocode"),
    }));
  const commands = own.flatMap((configuration) => commandPlacesIn(configuration, read, COMMAND_LAYOUT));
  const workflows = [...projectRoots(workspace, KILO), userFolderAt(workspace, workspace.home)].flatMap(
    workflowPlacesIn,
  );
  const byDistance = Map.groupBy([...commands, ...workflows], ({ distance }) => distance);
  const skills = own.filter(({ isFolder }) => isFolder)
    .flatMap((folder) => ["skills", "skill"].map((name) => placeIn(folder, name, readSkill, NESTED_SKILLS)));
  return [...Array.from(byDistance.values()).flat(), ...skills];
}

/** Kilo does not parse a workflow's front matter. */
function rejects(fields: Fields): Violation | null {
  const isWorkflow = KILO.hiddenFolders.some((name) => dirname(fields.file.path).endsWith(join(name, "workflows")));
  return isWorkflow ? null : rejectNonText(fields, ["description"], KILO.title);
}

export const kilo: Host = {
  id: "kilo",
  title: KILO.title,
  hiddenFolders: KILO.hiddenFolders,
  read,
  agent: (id, workspace) => findAgent(id, workspace, KILO),
  places,
  installedPlaces: (workspace) => configuredSkillPlaces(workspace, KILO, readSkill),
  alsoReads: (
    workspace,
  ) => [...borrowedSkills(workspace, KILO), ...configurations(workspace, KILO).filter(isOpenCodes)],
  native: {
    ...opencode.native,
    keys: ["name", ...opencode.native.keys],
    // Kilo keeps a command whose front matter it cannot parse, and sends that front matter to the model.
    yaml: undefined,
    expectedYaml: opencode.native.yaml,
    rejects,
  },
  nativeForSkills: { ...SKILL_BEHAVIOUR, required: ["name"] },
  writer: opencode.writer,
  skillList: lazy(async () => (await import("./skill_list.ts")).skillListOf(KILO)),
  skillWriter: {
    ...PLAIN_SKILL_WRITER,
    sharesNames: true,
    ignoresBackslash: true,
    all: opencode.writer.all,
    positions: opencode.writer.positions,
    mayRun: opencode.skillWriter?.mayRun,
  },
  // Kilo fetches prompts as OpenCode 1 does, and so would run what their blocks print.
  mcpClient: {
    name: /^kilo/i,
    refusesPrompts: () => "Kilo is offered the tools alone; `slash convert --into kilo` gives it the commands",
  },
};
