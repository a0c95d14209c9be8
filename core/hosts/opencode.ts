import { deferred } from "../ask.ts";
import { atReference, describingKeys } from "../habits.ts";
import { type Host, placeIn } from "../host.ts";
import { markdownReader } from "../markdown_command.ts";
import { configurations } from "./opencode/configuration.ts";
import { ROUTING, routingOf, SYNTAX } from "./opencode/keys.ts";

const readJson = deferred(async () => (await import("./opencode/json_commands.ts")).readJson);

const readMarkdown = markdownReader({
  keys: ROUTING,
  define: ({ fields }) => {
    const routing = routingOf(fields);
    return { syntax: () => SYNTAX, finish: (template) => ({ template, ...routing }) };
  },
});

export const opencode: Host = {
  id: "opencode",
  read: readMarkdown,
  agent: deferred(async () => (await import("./opencode/agents.ts")).findAgent),
  code: deferred(async () => (await import("./opencode/plugins.ts")).findPlugins),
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
