import { basename, join } from "node:path";
import { flag } from "../agents/program_arguments.ts";
import { trimText } from "../base/located_text.ts";
import type { Asking } from "../base/questions.ts";
import { type Fields, locatedField, MissingField, textField, WrongType } from "../formats/fields.ts";
import { toml } from "../formats/libraries.ts";
import type { Command } from "../model/command.ts";
import type { Host } from "../model/host.ts";
import { type Layout, placeIn, projectFolders, type Reader, userFolderAt } from "../model/place.ts";
import type { Target } from "../model/target.ts";
import { parseTemplate } from "../template/parse_template.ts";
import type { Syntax } from "../template/syntax.ts";
import { pathFrom } from "../workspace/workspace.ts";

const SYNTAX: Syntax = {
  placeholders: /\{\{args\}\}/g,
  meaning: () => ({ slot: { kind: "all", oneWord: true }, unfilled: "" }),
  blocks: ["brace"],
  references: "brace",
  ignoreFiles: [".gitignore", ".geminiignore"],
};

const LAYOUT: Layout = {
  suffix: ".toml",
  nested: true,
  nameOf: (stem) => stem.replace(/[^\w./-]/g, "_").replaceAll("/", ":"),
  foundBy: "listing",
};

function* openPrompt(name: string, fields: Fields): Asking<Command> {
  const prompt = trimText(locatedField(fields, "prompt"));
  return { template: yield* parseTemplate(prompt, { ...SYNTAX, leftoverLabel: `/${name} ` }) };
}

const read: Reader = function* (file, name) {
  const fields = (yield* toml()).readToml(file);
  const { prompt } = fields.values;
  if (prompt === undefined) throw new MissingField(fields, "prompt");
  if (typeof prompt !== "string") throw new WrongType(fields, "prompt", "text");
  const description = textField(fields, "description") ?? `Custom command from ${basename(file.path)}`;
  const open = () => openPrompt(name, fields);
  return { definitions: [{ name, fields, description, hint: null, open }] };
};

const target: Target = {
  // Piped text is expanded again whatever one does, so even one prompt goes over ACP.
  id: "gemini",
  providers: ["google"],
  takesSystem: true,
  acp: ({ model, system }, { systemFile }) => ({
    argv: ["gemini", "--acp", ...flag("--model", model)],
    env: { GEMINI_SYSTEM_MD: system ? systemFile : undefined },
  }),
};

export const gemini: Host = {
  id: "gemini",
  title: "Gemini CLI",
  hiddenFolders: [".gemini"],
  read,
  places: (workspace) =>
    [
      ...projectFolders(workspace, ".gemini"),
      userFolderAt(workspace, join(pathFrom(workspace, "GEMINI_CLI_HOME") ?? workspace.home, ".gemini")),
    ]
      .map((base) => placeIn(base, "commands", read, LAYOUT)),
  native: { keys: ["prompt", "description"], rejectsBom: true, shellArguments: "quoted" },
  writer: {
    folder: "commands",
    suffix: ".toml",
    tomlKey: "prompt",
    keys: ({ description }) => ({ description }),
    all: "{{args}}",
    block: (command) => `!{${command}}`,
    reference: (path) => `@{${path}}`,
  },
  target,
  mcpClient: { name: /gemini/i, fills: "required ones" },
};
