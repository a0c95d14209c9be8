import { deferred } from "../ask.ts";
import { type Host, placeIn, projectBases } from "../host.ts";
import { markdownReader } from "../markdown_command.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";
import type { Reference, Template, Text } from "../template/template.ts";
import { userFolders } from "./forge/user_folders.ts";

const readYaml = deferred(async () => (await import("./forge/yaml_commands.ts")).readYaml);
const subscribersOf = deferred(async () => (await import("./forge/subscribers.ts")).subscribersOf);

const PARAMETERS = /(?<![\\{])\{\{(?:\s{0,9}parameters\s{0,9}|\{\s{0,9}parameters\s{0,9}\})\}\}/g;
const SYNTAX: Syntax = { placeholders: PARAMETERS, meaning: () => ALL_ARGUMENTS, references: "bracket" };

/** A body with no tag but `{{parameters}}` is an ordinary template. Any other is left to Handlebars. */
function withHandlebars(template: Template): Template {
  const { text, nodes } = template;
  if (!/\\\\\{\{|(?<!\\)\{\{/.test(text.replace(PARAMETERS, "."))) {
    const unescape = (node: Text): Text => ({ ...node, text: node.text.replaceAll("\\{{", "{{") });
    return { ...template, nodes: nodes.map((node) => node.kind === "text" ? unescape(node) : node) };
  }
  const parts = nodes.map((node): Text | Reference =>
    node.kind === "text" || node.kind === "reference" ? node : { kind: "text", text: node.raw }
  );
  return { ...template, nodes: [{ kind: "handlebars", at: 0, raw: text, parts, variable: "parameters" }] };
}

const readMarkdown = markdownReader({
  namedByKey: true,
  define: ({ fields }, name, world) => ({
    syntax: () => SYNTAX,
    finish: (template) => ({
      template: withHandlebars(template),
      subscribers: () => subscribersOf(name, fields.file.ground, world),
    }),
  }),
});

const LAYOUT = { suffix: ".md", foundBy: "contents" } as const;

export const forge: Host = {
  id: "forge",
  read: readMarkdown,
  places: (world) => [
    ...projectBases(world).flatMap((base) => [
      placeIn(base, ".forge/commands", readMarkdown, LAYOUT),
      placeIn(base, "forge.yaml", readYaml),
    ]),
    ...userFolders(world).map((base) => placeIn(base, "commands", readMarkdown, LAYOUT)),
  ],
  habits: {
    title: "Forge",
    keys: ["name", "description", "value", "prompt"],
    required: ["name", "description"],
    yaml: "strict",
    check: deferred(async () => (await import("./forge/check_events.ts")).checkEvents),
  },
  writing: {
    folder: "commands",
    suffix: ".md",
    keys: ({ name, description }) => ({ name, description: description ?? name }),
    all: "{{parameters}}",
    reference: (path, lines) => `@[${path}${lines ? `:${lines.from}:${lines.to}` : ""}]`,
    escape: (text) => text.replaceAll("{{", "\\{{"),
  },
};
