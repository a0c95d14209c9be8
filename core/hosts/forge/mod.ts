import { lazy } from "../../base/questions.ts";
import { textField } from "../../formats/fields.ts";
import type { Host } from "../../model/host.ts";
import { placeIn, projectFolders } from "../../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../../template/syntax.ts";
import type { Reference, Template, Text } from "../../template/template.ts";
import { markdownReader } from "../shared/markdown_command.ts";
import { subscribersOf, userFolders } from "./subscribers.ts";
import { forgeTarget } from "./target.ts";
import { readYaml } from "./yaml_commands.ts";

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

const readMarkdown = markdownReader({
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

const LAYOUT = { suffix: ".md", foundBy: "contents" } as const;

export const forge: Host = {
  id: "forge",
  title: "Forge",
  hiddenFolders: [".forge"],
  read: readMarkdown,
  places: (workspace) => [
    ...projectFolders(workspace).flatMap((folder) => [
      placeIn(folder, ".forge/commands", readMarkdown, LAYOUT),
      placeIn(folder, "forge.yaml", readYaml),
    ]),
    ...userFolders(workspace).map((folder) => placeIn(folder, "commands", readMarkdown, LAYOUT)),
  ],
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
  target: forgeTarget,
};
