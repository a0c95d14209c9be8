import { deferred, lazy } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import { placeIn } from "../model/place.ts";
import { configurations } from "./opencode/configuration.ts";
import { ROUTING, routingOf, SYNTAX } from "./opencode/keys.ts";
import { openCodeTarget } from "./opencode/target.ts";
import { markdownReader } from "./shared/markdown_command.ts";
import { atReference, describingKeys } from "./shared/writers.ts";

const starters = lazy(() => import("./opencode/starter.ts"));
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
  title: "OpenCode",
  hiddenFolders: [".opencode"],
  read: readMarkdown,
  agent: deferred(async () => (await import("./opencode/agents.ts")).findAgent),
  code: {
    files: deferred(async () => (await import("./opencode/plugins.ts")).findPlugins),
    toolFolders: ".opencode/plugins and .opencode/tools",
    starterOption: "tool",
    *starter(name) {
      return (yield* starters()).starterTool(name);
    },
  },
  places: (workspace) =>
    configurations(workspace).flatMap((source) =>
      source.isFolder
        ? ["commands", "command"].map((name) => placeIn(source, name, readMarkdown, { suffix: ".md", nested: true }))
        : [{ ...source, read: readJson }]
    ),
  native: {
    keys: ["template", "description", "argument-hint", ...ROUTING],
    yaml: "forgives colons",
    fills: /\$[1-9]\d*|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
    model: { pattern: /^[^\s/]+\/\S+$/, form: "provider/id" },
  },
  writer: {
    folder: "commands",
    suffix: ".md",
    keys: (metadata) => ({
      ...describingKeys(metadata),
      agent: metadata.agent,
      model: metadata.model,
      subtask: metadata.agent ? metadata.subtask : metadata.subtask || null,
    }),
    all: "$ARGUMENTS",
    positions: [(index) => `$${index + 1}`],
    block: (command) => `!\`${command}\``,
    reference: atReference,
  },
  target: openCodeTarget,
  mcpClient: {
    name: /^opencode$/i,
    fills: "a word each",
    // Version 1 fetches every prompt as it starts, with `$1` for the arguments, and later expands the result again.
    // Each command's shell blocks would run uncalled, and their output would run too.
    refusesPrompts: (version) =>
      version.startsWith("1.")
        ? "OpenCode 1 is offered the tools alone; `slash convert --into opencode` gives it the commands"
        : null,
  },
};
