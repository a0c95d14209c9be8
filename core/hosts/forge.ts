import { type Asking, lazy } from "../ask.ts";
import { broken, type Command, defineOrBreak, type Definition } from "../command.ts";
import { asFailure, Failure } from "../failure.ts";
import { child, type Fields, locate, MissingField, textField } from "../formats/fields.ts";
import { yaml } from "../formats/libraries.ts";
import { type Contents, type Host, placeIn, projectBases, type Reader } from "../host.ts";
import { atOnce, markdownReader } from "../markdown_command.ts";
import type { SourceFile } from "../source.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";
import type { Reference, Template, Text } from "../template/template.ts";
import type { World } from "../world.ts";
import { subscribersOf } from "./forge/subscribers.ts";
import { userFolders } from "./forge/user_folders.ts";

const events = lazy(() => import("./forge/check_events.ts"));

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

function asEvent(template: Template, name: string, file: SourceFile, world: World): Command {
  return { template, subscribers: () => subscribersOf(name, file.ground, world) };
}

const readMarkdown = markdownReader({
  namedByKey: true,
  define: ({ fields }, name, world) => ({
    syntax: SYNTAX,
    finish: (template) => asEvent(withHandlebars(template), name, fields.file, world),
  }),
});

/** An item of `commands`: its value is plain text, which the arguments replace. */
function defineItem(fields: Fields, name: string, world: World): Definition {
  return defineOrBreak(name, () => {
    const text = textField(fields, "value") ?? textField(fields, "prompt") ?? "";
    const template: Template = {
      text,
      nodes: [{ kind: "placeholder", at: 0, raw: text, slot: { kind: "all" }, unfilled: text }],
      locate: () => locate(fields),
      leftoverLabel: "",
      leftoverIfUnfilled: false,
    };
    const open = () => atOnce(() => asEvent(template, name, fields.file, world));
    return { name, fields, description: textField(fields, "description"), hint: null, open };
  });
}

function itemsOf(fields: Fields, world: World): Contents {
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
      definitions.push(defineItem(item, name, world));
    } catch (error) {
      failure ??= asFailure(error);
    }
  }
  return { definitions, failure };
}

const readYaml: Reader = function* (file, _name, world): Asking<Contents> {
  const library = yield* yaml();
  try {
    return itemsOf(library.readYaml(file), world);
  } catch (error) {
    const failure = asFailure(error);
    const names = file.text.matchAll(/^[ \t]*(?:- +)?name: *["']?([\w:./-]+)/gm);
    return { definitions: Array.from(names, ([, name]) => broken(name!, failure)), failure };
  }
};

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
    *check(entries, world) {
      return yield* (yield* events()).checkEvents(entries, world);
    },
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
