import { asFailure, Failure } from "../../base/failure.ts";
import { type Asking, lazy } from "../../base/questions.ts";
import { child, type Fields, locate, MissingField, textField } from "../../formats/fields.ts";
import { yaml } from "../../formats/libraries.ts";
import { brokenDefinition, type Command, defineOrBreak, type Definition } from "../../model/command.ts";
import type { Host } from "../../model/host.ts";
import { type FileContents, placeIn, projectFolders, type Reader } from "../../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import type { Reference, Template, Text } from "../../template/template.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import { PLAIN_SKILL_WRITER, SKILL_BEHAVIOUR } from "../shared/skill.ts";
import { userFolders } from "./folders.ts";
import { forgeSkillPlaces, sharedSkills } from "./skills.ts";
import { subscribersOf } from "./subscribers.ts";

/** `{{parameters}}` or `{{{parameters}}}`, unless a backslash escapes it. */
const PARAMETERS = /(?<![\\{])\{\{(?:\s{0,9}parameters\s{0,9}|\{\s{0,9}parameters\s{0,9}\})\}\}/g;
/** A `{{` that is not escaped, or whose backslash is itself escaped. */
const OPENS_TAG = /\\\\\{\{|(?<!\\)\{\{/;
const SYNTAX: Syntax = { placeholders: PARAMETERS, meaning: () => ALL_ARGUMENTS, references: "bracket" };

/** A body with no tag but `{{parameters}}` is an ordinary template. Any other is left to Handlebars. */
function withHandlebars(template: Template): Template {
  const { text, nodes } = template;
  if (!OPENS_TAG.test(text.replace(PARAMETERS, "."))) {
    const unescape = (node: Text): Text => ({ ...node, text: node.text.replaceAll("\\{{", "{{") });
    return { ...template, nodes: nodes.map((node) => node.kind === "text" ? unescape(node) : node) };
  }
  const parts = nodes.map((node): Text | Reference =>
    node.kind === "text" || node.kind === "reference" ? node : { kind: "text", text: node.raw }
  );
  return { ...template, nodes: [{ kind: "handlebars", at: 0, raw: text, parts, variable: "parameters" }] };
}

const readCommand = markdownReader({
  keys: ["name"],
  nameFrom: (fields) => textField(fields, "name"),
  define: ({ fields }, { name }, workspace) => ({
    syntax: () => SYNTAX,
    finish: (template) => ({
      template: withHandlebars(template),
      mayBeEmpty: true,
      subscribers: () => subscribersOf(name, fields.file.trustScope, workspace),
    }),
  }),
});

/** An item of `commands`: its value is plain text, which the arguments replace. */
function defineItem(fields: Fields, name: string, workspace: Workspace): Definition {
  return defineOrBreak(name, () => {
    const text = textField(fields, "value") ?? textField(fields, "prompt") ?? "";
    const template: Template = {
      text,
      nodes: [{ kind: "placeholder", at: 0, raw: text, slot: { kind: "all" }, unfilled: text }],
      locate: () => locate(fields),
      leftoverLabel: "",
    };
    // deno-lint-ignore require-yield
    function* open(): Asking<Command> {
      return { template, mayBeEmpty: true, subscribers: () => subscribersOf(name, fields.file.trustScope, workspace) };
    }
    return {
      name,
      fields,
      description: textField(fields, "description"),
      text,
      hint: null,
      open,
    };
  });
}

function itemsOf(fields: Fields, workspace: Workspace): FileContents {
  const { commands } = fields.values;
  const definitions: Definition[] = [];
  let failure: Failure | null = null;
  // Unrelated products also have a forge.yaml.
  for (const index of Array.isArray(commands) ? commands.keys() : []) {
    try {
      const item = child(fields, "commands", index);
      if (!item) throw new Failure('a command must be a map with a "name"', locate(fields, "commands", index));
      const name = textField(item, "name");
      if (!name) throw new MissingField(item, "name");
      definitions.push(defineItem(item, name, workspace));
    } catch (error) {
      failure ??= asFailure(error);
    }
  }
  return { definitions, failure };
}

/** Reads the `commands` of a `forge.yaml`. */
const readYaml: Reader = function* (file, _name, workspace): Asking<FileContents> {
  const library = yield* yaml();
  try {
    return itemsOf(library.readYaml(file), workspace);
  } catch (error) {
    const failure = asFailure(error);
    // Calling a command of a broken file must report the fault, so its names are picked out of the text.
    const names = file.text.matchAll(/^[ \t]*(?:- +)?name: *["']?([\w:./-]+)/gm);
    return { definitions: Array.from(names, ([, name]) => brokenDefinition(name!, failure)), failure };
  }
};

const LAYOUT = { suffix: ".md", foundBy: "contents" } as const;

export const forge: Host = {
  id: "forge",
  title: "Forge",
  hiddenFolders: [".forge"],
  read: readCommand,
  places: (workspace) => [
    ...projectFolders(workspace).flatMap((folder) => [
      placeIn(folder, ".forge/commands", readCommand, LAYOUT),
      placeIn(folder, "forge.yaml", readYaml),
    ]),
    ...userFolders(workspace).map((folder) => placeIn(folder, "commands", readCommand, LAYOUT)),
    ...forgeSkillPlaces(workspace),
  ],
  alsoReads: sharedSkills,
  nativeForSkills: SKILL_BEHAVIOUR,
  native: {
    keys: ["name", "description", "value", "prompt"],
    required: ["name", "description"],
    yaml: "strict",
  },
  lint: lazy(async () => (await import("./lint.ts")).forgeLint),
  writer: {
    folder: "commands",
    suffix: ".md",
    keys: ({ name, description }) => ({ name, description: description ?? name }),
    all: "{{parameters}}",
    reference: (path, lines) => `@[${path}${lines ? `:${lines.from}:${lines.to}` : ""}]`,
    mayRead: /@\[([^\]\n]*)/g,
    escape: (text) => text.replaceAll("{{", "\\{{"),
  },
  skillWriter: PLAIN_SKILL_WRITER,
};
