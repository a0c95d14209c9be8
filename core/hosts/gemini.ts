import { basename, join } from "node:path";
import type { Asking } from "../ask.ts";
import type { Command } from "../command.ts";
import { type Fields, MissingField, textField, WrongType } from "../formats/fields.ts";
import { toml } from "../formats/libraries.ts";
import { type Host, type Layout, placeIn, projectBases, type Reader, userBase } from "../host.ts";
import { parseTemplate } from "../template/parse_template.ts";
import type { Syntax } from "../template/syntax.ts";
import { pathFrom } from "../world.ts";

const SYNTAX: Syntax = {
  placeholders: /\{\{args\}\}/g,
  meaning: () => ({ slot: { kind: "all", oneWord: true }, unfilled: "" }),
  blocks: ["brace"],
  references: "brace",
};

const LAYOUT: Layout = {
  suffix: ".toml",
  nested: true,
  nameOf: (stem) => stem.replace(/[^\w./-]/g, "_").replaceAll("/", ":"),
  foundBy: "listing",
};

function* openPrompt(prompt: string, name: string, { file, offsetOf }: Fields): Asking<Command> {
  const origin = { file, offset: () => offsetOf(["prompt"]) };
  return { template: yield* parseTemplate(prompt.trim(), { ...SYNTAX, leftoverLabel: `/${name} ` }, origin) };
}

const read: Reader = function* (file, name) {
  const fields = (yield* toml()).readToml(file);
  const { prompt } = fields.values;
  if (prompt === undefined) throw new MissingField(fields, "prompt");
  if (typeof prompt !== "string") throw new WrongType(fields, "prompt", "text");
  const description = textField(fields, "description") ?? `Custom command from ${basename(file.path)}`;
  const open = () => openPrompt(prompt, name, fields);
  return { definitions: [{ name, fields, description, hint: null, open }] };
};

export const gemini: Host = {
  id: "gemini",
  read,
  places: (world) =>
    [
      ...projectBases(world, ".gemini"),
      userBase(world, join(pathFrom(world, "GEMINI_CLI_HOME") ?? world.home, ".gemini")),
    ]
      .map((base) => placeIn(base, "commands", read, LAYOUT)),
  habits: { title: "Gemini CLI", keys: ["prompt", "description"], rejectsBom: true, shellArguments: "quoted" },
  writing: {
    folder: "commands",
    suffix: ".toml",
    tomlKey: "prompt",
    keys: ({ description }) => ({ description }),
    all: "{{args}}",
    block: (command) => `!{${command}}`,
    reference: (path) => `@{${path}}`,
  },
};
