import { basename, dirname, join } from "node:path";
import type { Asking } from "../ask.ts";
import { textField } from "../formats/fields.ts";
import { type Markdown, readMarkdown } from "../formats/front_matter.ts";
import { readGuarded } from "../guard.ts";
import { describingKeys } from "../habits.ts";
import { type Host, type Layout, placeIn, projectBases, userBase } from "../host.ts";
import { markdownReader } from "../markdown_command.ts";
import type { SourceFile } from "../source.ts";
import { ALL_ARGUMENTS, type Syntax, valueOf } from "../template/syntax.ts";
import { configHome, pathFrom, type World } from "../world.ts";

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
function* readAgentText(agent: string, prompt: SourceFile, world: World): Asking<Markdown | null> {
  if (/[\\/]/.test(agent)) return null;
  const path = join(dirname(prompt.path), "..", "agents", `${agent}.agent.md`);
  const file = yield* readGuarded(world, prompt.ground, path);
  return file && (yield* readMarkdown(file, ["description"], { dropsJunk: true }));
}

const read = markdownReader({
  keys: ["agent", "mode", "model"],
  namedByKey: true,
  define: ({ fields, body }, _name, world) => {
    // VS Code takes a list of models to try; the first is the one meant.
    const models = { ...fields, values: { model: [fields.values.model].flat()[0] } };
    const routing = {
      agent: textField(fields, "agent") ?? textField(fields, "mode"),
      model: textField(models, "model"),
    };
    const { agent } = routing;
    return {
      // A prompt that only names an agent stands for that agent's text. Spec Kit writes such prompts.
      borrowBody: agent && !body ? () => readAgentText(agent, fields.file, world) : undefined,
      alias: basename(fields.file.path, LAYOUT.suffix),
      syntax: () => syntaxFor(fields.file.ground.root),
      finish: (template) => ({ template, ...routing }),
    };
  },
});

function settingsFolder(world: World): string {
  if (world.os === "darwin") return join(world.home, "Library", "Application Support");
  return (world.os === "windows" && pathFrom(world, "APPDATA")) || configHome(world);
}

export const copilot: Host = {
  id: "copilot",
  read,
  places: (world) =>
    [...projectBases(world, ".github"), userBase(world, join(settingsFolder(world), "Code", "User"))]
      .map((base) => placeIn(base, "prompts", read, LAYOUT)),
  habits: { title: "Copilot", keys: ["name", "description", "argument-hint", "agent", "mode", "model", "tools"] },
  writing: {
    folder: "prompts",
    suffix: LAYOUT.suffix,
    keys: (facts) => ({ name: facts.name, ...describingKeys(facts), agent: facts.agent, model: facts.model }),
    all: "$ARGUMENTS",
    named: (name) => `\${input:${name}}`,
    root: "${workspaceFolder}",
  },
};
