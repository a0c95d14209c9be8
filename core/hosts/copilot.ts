import { basename, dirname, join } from "node:path";
import type { Asking } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import { textField } from "../formats/fields.ts";
import { type Markdown, readMarkdown } from "../formats/front_matter.ts";
import type { Host } from "../model/host.ts";
import { type Layout, placeIn, projectFolders, userFolderAt } from "../model/place.ts";
import { ALL_ARGUMENTS, type Syntax, valueOf } from "../template/syntax.ts";
import { readGuarded } from "../workspace/read_source.ts";
import { configHome, pathFrom, type Workspace } from "../workspace/workspace.ts";
import { markdownReader } from "./shared/markdown_command.ts";
import { describingKeys } from "./shared/writers.ts";

const LAYOUT: Layout = { suffix: ".prompt.md", foundBy: "contents", hasAliases: true };

function syntaxFor(root: string): Syntax {
  return {
    placeholders:
      /\$ARGUMENTS|\$\{input:([^:|{}\n]{1,200})(?:[:|][^{}\n]{0,1000})?\}|\$\{workspaceFolder(Basename)?\}/g,
    hasNames: true,
    colonNames: true,
    meaning: ([raw, name, lastPart]) => {
      if (name) return { slot: { kind: "named", name: name.trim() }, unfilled: raw };
      return raw === "$ARGUMENTS" ? ALL_ARGUMENTS : lastPart ? valueOf(basename(root)) : valueOf(root, "root");
    },
  };
}

/** The text of a custom agent, which lies beside the folder of prompts. Null if there is no such agent. */
function* readAgentText(agent: string, prompt: SourceFile, workspace: Workspace): Asking<Markdown | null> {
  if (/[\\/]/.test(agent)) return null;
  const path = join(dirname(prompt.path), "..", "agents", `${agent}.agent.md`);
  const file = yield* readGuarded(workspace, prompt.trustScope, path);
  return file && (yield* readMarkdown(file, ["description"], { dropsJunk: true }));
}

const read = markdownReader({
  keys: ["agent", "mode", "model"],
  namedByKey: true,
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
      alias: basename(fields.file.path, LAYOUT.suffix),
      syntax: () => syntaxFor(fields.file.trustScope.root),
      finish: (template) => ({ template, ...routing }),
    };
  },
});

function settingsFolder(workspace: Workspace): string {
  if (workspace.os === "darwin") return join(workspace.home, "Library", "Application Support");
  return (workspace.os === "windows" && pathFrom(workspace, "APPDATA")) || configHome(workspace);
}

export const copilot: Host = {
  id: "copilot",
  title: "Copilot",
  hiddenFolders: [".github"],
  read,
  places: (workspace) =>
    [...projectFolders(workspace, ".github"), userFolderAt(workspace, join(settingsFolder(workspace), "Code", "User"))]
      .map((base) => placeIn(base, "prompts", read, LAYOUT)),
  native: { keys: ["name", "description", "argument-hint", "agent", "mode", "model", "tools"] },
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
  },
};
