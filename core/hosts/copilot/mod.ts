import { basename, dirname, join } from "node:path";
import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import { textField } from "../../formats/fields.ts";
import { type Markdown, readMarkdown } from "../../formats/front_matter.ts";
import type { Host } from "../../model/host.ts";
import {
  type HostFolder,
  type Layout,
  type Place,
  placeIn,
  projectAndHome,
  projectFolders,
  userFolderAt,
} from "../../model/place.ts";
import { ALL_ARGUMENTS, fixedValue, type Syntax } from "../../template/syntax.ts";
import { readHostFile } from "../../workspace/read_source.ts";
import { configHome, type Workspace } from "../../workspace/workspace.ts";
import { describingKeys, markdownReader } from "../shared/markdown_command.ts";
import { NESTED_SKILLS, PLAIN_SKILL_WRITER, readSkill, SKILL_BEHAVIOUR, skillFoldersIn } from "../shared/skill.ts";
import { SKILL_WRITER } from "../shared/skill_syntax.ts";
import { copilotHome, copilotInstalledPlaces, copilotPluginAt, copilotSkillSwitches } from "./plugins.ts";

const LAYOUT: Layout = { suffix: ".prompt.md", foundBy: "contents" };

function syntaxFor(root: string): Syntax {
  return {
    placeholders:
      /\$ARGUMENTS|\$\{input:([^:|{}\n]{1,200})(?:[:|][^{}\n]{0,1000})?\}|\$\{workspaceFolder(Basename)?\}/g,
    hasNames: true,
    colonNames: true,
    meaning: ([raw, name, wantsBasename]) => {
      if (name) return { slot: { kind: "named", name: name.trim() }, unfilled: raw };
      if (raw === "$ARGUMENTS") return ALL_ARGUMENTS;
      return wantsBasename ? fixedValue(basename(root)) : fixedValue(root, "root");
    },
  };
}

/** The text of a custom agent, which lies beside the folder of prompts. Null if there is no such agent. */
function* readAgentText(agent: string, prompt: SourceFile, workspace: Workspace): Asking<Markdown | null> {
  if (/[\\/]/.test(agent)) return null;
  const path = join(dirname(prompt.path), "..", "agents", `${agent}.agent.md`);
  const file = yield* readHostFile(workspace, prompt.trustScope, path);
  return file && (yield* readMarkdown(file, ["description"], { dropsJunk: true }));
}

const read = markdownReader({
  keys: ["name", "agent", "mode", "model"],
  nameFrom: (fields) => textField(fields, "name"),
  define: ({ fields, body }, _name, workspace) => {
    // VS Code takes a list of models to try; the first is the one meant.
    const models = { ...fields, values: { model: [fields.values.model].flat()[0] } };
    const routing = {
      agent: textField(fields, "agent") ?? textField(fields, "mode"),
      model: textField(models, "model"),
    };
    const { agent } = routing;
    return {
      // A prompt that only names an agent stands for that agent's text. Spec Kit writes such prompts.
      borrowBody: agent && !body.text ? () => readAgentText(agent, fields.file, workspace) : undefined,
      aliases: [basename(fields.file.path, LAYOUT.suffix)],
      syntax: () => syntaxFor(fields.file.trustScope.root),
      finish: (template) => ({ template, ...routing, mayBeEmpty: Boolean(agent) }),
    };
  },
});

function applicationSettings(workspace: Workspace): string {
  if (workspace.os === "darwin") return join(workspace.home, "Library", "Application Support");
  const onWindows = workspace.os === "windows" ? workspace.env("APPDATA") : undefined;
  return onWindows || configHome(workspace);
}

/** VS Code's default profile, which holds the user's prompt files. */
function editorProfile(workspace: Workspace): HostFolder {
  return userFolderAt(workspace, join(applicationSettings(workspace), "Code", "User"));
}

function places(workspace: Workspace): Place[] {
  const project = projectFolders(workspace, ".github");
  return [
    ...[...project, editorProfile(workspace)].map((folder) => placeIn(folder, "prompts", read, LAYOUT)),
    ...[...project, copilotHome(workspace)].map((folder) => placeIn(folder, "skills", readSkill, NESTED_SKILLS)),
  ];
}

/** Of Claude Code's files it reads the project's, and not the user's. */
function alsoReads(workspace: Workspace): Pick<Place, "path" | "layout">[] {
  const claude = projectFolders(workspace, ".claude");
  return [
    ...skillFoldersIn([...projectAndHome(workspace, ".agents"), ...claude], NESTED_SKILLS),
    ...claude.map(({ path }) => ({ path: below(path, "commands"), layout: { suffix: ".md" } })),
  ];
}

export const copilot: Host = {
  id: "copilot",
  title: "Copilot",
  hiddenFolders: [".github"],
  read,
  places,
  installedPlaces: copilotInstalledPlaces,
  pluginAt: copilotPluginAt,
  packaging: {
    manifests: [".github/plugin/plugin.json"],
    commonManifest: { path: "plugin.json", beside: ["commands", "skills"] },
    pathKeys: ["commands", "skills"],
  },
  skillSwitches: copilotSkillSwitches,
  alsoReads,
  mcpClient: { name: /copilot/i },
  nativeForSkills: SKILL_BEHAVIOUR,
  native: { keys: ["name", "description", "argument-hint", "agent", "mode", "model", "tools"] },
  // The agent called "agent" is the default, so to name that one is to name none.
  routingForCopy: (routing) => routing.agent === "agent" ? { ...routing, agent: null } : routing,
  skillWriter: {
    ...PLAIN_SKILL_WRITER,
    all: SKILL_WRITER.all,
    positions: SKILL_WRITER.positions?.slice(0, 1),
    keepsUserOnly: true,
  },
  writer: {
    folder: "prompts",
    suffix: LAYOUT.suffix,
    keys: (metadata) => ({
      name: metadata.name,
      ...describingKeys(metadata),
      agent: metadata.agent,
      model: metadata.model,
    }),
    all: "$ARGUMENTS",
    named: (name) => `\${input:${name}}`,
    root: "${workspaceFolder}",
    // It has neither providers in its names, nor the aliases of Claude Code.
    models: /^(?!(?:sonnet|opus|haiku|opusplan|default)(?:\[\w+\])?$)[^/]+$/,
  },
};
