import { type Asking, lazy } from "../ask.ts";
import { broken, type Command, defineOrBreak, type Definition } from "../command.ts";
import { child, type Fields, flagField, MissingField, textField, WrongType } from "../formats/fields.ts";
import { jsonc } from "../formats/libraries.ts";
import { atReference, describingKeys } from "../habits.ts";
import { type Host, placeIn, type Reader } from "../host.ts";
import { hintOf, markdownReader } from "../markdown_command.ts";
import { parseTemplate } from "../template/parse_template.ts";
import { ALL_ARGUMENTS, type Syntax, valueOf } from "../template/syntax.ts";
import type { World } from "../world.ts";
import { findAgent } from "./opencode/agents.ts";
import { configurations, modelField } from "./opencode/configuration.ts";
import { resolveFields, substitute } from "./opencode/substitute.ts";

const plugins = lazy(() => import("./opencode/plugins.ts"));

const ROUTING = ["agent", "model", "variant", "subtask", "subagent"];

const SYNTAX: Syntax = {
  placeholders: /\$ARGUMENTS/g,
  meaning: () => ALL_ARGUMENTS,
  digits: { first: 1, highestTakesRest: true },
  blocks: ["inline"],
  references: "at",
};

function routingOf(fields: Fields): Omit<Command, "template"> {
  const subtask = flagField(fields, "subtask");
  return {
    agent: textField(fields, "agent"),
    model: modelField(fields),
    variant: textField(fields, "variant"),
    subtask: flagField(fields, "subagent") ?? subtask,
  };
}

const readMarkdown = markdownReader({
  keys: ROUTING,
  define: ({ fields }) => {
    const routing = routingOf(fields);
    return { syntax: SYNTAX, finish: (template) => ({ template, ...routing }) };
  },
});

function* openJson(fields: Fields, world: World): Asking<Command> {
  const { text, variables } = yield* substitute(fields, "template", world, "kept");
  const syntax: Syntax = {
    ...SYNTAX,
    placeholders: /\$ARGUMENTS|\{env:[^{}\n]+\}/g,
    meaning: ({ 0: raw, index }) =>
      raw[0] === "$" ? ALL_ARGUMENTS : variables.has(index) ? valueOf(variables.get(index)!) : null,
  };
  const template = parseTemplate(text, syntax, { file: fields.file, offset: () => fields.offsetOf(["template"]) });
  const resolved = yield* resolveFields(fields, [...ROUTING, "description"], world);
  return { template, description: textField(resolved, "description"), ...routingOf(resolved) };
}

/** The command `name` of a map of commands, as in `opencode.json`. */
function defineJsonCommand(commands: Fields, name: string, world: World): Definition {
  return defineOrBreak(name, () => {
    const fields = child(commands, name);
    if (!fields) throw new WrongType(commands, name, 'an object with a "template"');
    if (textField(fields, "template") === null) throw new MissingField(fields, "template");
    if (!/\{(env|file):/.test(JSON.stringify(ROUTING.map((key) => fields.values[key])))) routingOf(fields);
    const [description, hint] = [textField(fields, "description"), hintOf(fields.values["argument-hint"])];
    return { name, fields, description, hint, open: () => openJson(fields, world) };
  });
}

const readJson: Reader = function* (file, _name, world) {
  const { fields, failure } = (yield* jsonc()).readJsonc(file);
  const keys = ["commands", "command"].filter((key) => (fields.values[key] ?? null) !== null);
  const definitions = keys.flatMap((key) => {
    const commands = child(fields, key);
    if (!commands) return [];
    return Object.keys(commands.values)
      .map((name) => failure ? broken(name, failure) : defineJsonCommand(commands, name, world));
  });
  const notAMap = keys.find((key) => !child(fields, key));
  return { definitions, failure: failure ?? (notAMap ? new WrongType(fields, notAMap, "a map of commands") : null) };
};

export const opencode: Host = {
  id: "opencode",
  read: readMarkdown,
  agent: findAgent,
  *code(world) {
    return yield* (yield* plugins()).findPlugins(world);
  },
  places: (world) =>
    configurations(world).flatMap((source) =>
      source.isFolder
        ? ["commands", "command"].map((name) => placeIn(source, name, readMarkdown, { suffix: ".md", nested: true }))
        : [{ ...source, read: readJson }]
    ),
  habits: {
    title: "OpenCode",
    keys: ["template", "description", "argument-hint", ...ROUTING],
    yaml: "forgives colons",
    fills: /\$[1-9]\d*|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
    model: { pattern: /^[^\s/]+\/\S+$/, form: "provider/id" },
  },
  writing: {
    folder: "commands",
    suffix: ".md",
    keys: (facts) => ({
      ...describingKeys(facts),
      agent: facts.agent,
      model: facts.model,
      subtask: facts.agent ? facts.subtask : facts.subtask || null,
    }),
    all: "$ARGUMENTS",
    positions: [(index) => `$${index + 1}`],
    block: (command) => `!\`${command}\``,
    reference: atReference,
  },
};
