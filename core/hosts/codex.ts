import { join } from "node:path";
import { describingKeys } from "../habits.ts";
import { type Host, placeIn, projectBases, userBase } from "../host.ts";
import { hintOf, markdownReader } from "../markdown_command.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";
import { pathFrom } from "../world.ts";

// `$$` is matched so that what follows it is no placeholder, and `\$NAME` so that it loses its backslash.
const POSITIONAL: Syntax = {
  placeholders: /\$\$|\$ARGUMENTS|(?<=\\)\$[A-Z]/g,
  hasNames: true,
  meaning: ([raw]) => raw === "$$" ? null : ALL_ARGUMENTS,
  digits: { first: 1 },
};

const NAMED: Syntax = {
  hasNames: true,
  placeholders: /\$\$|\$([A-Z][A-Z\d_]*)/g,
  meaning: ([, name]) => name && name !== "ARGUMENTS" ? { slot: { kind: "named", name }, unfilled: null } : null,
};

function hasNames(body: string): boolean {
  return [...body.matchAll(NAMED.placeholders)].some((match) => NAMED.meaning(match) && body[match.index - 1] !== "\\");
}

const read = markdownReader({
  keys: ["argument_hint"],
  dropsJunk: true,
  isVerbatim: true,
  define: ({ fields: { values }, body }) => ({
    hint: hintOf(values.argument_hint),
    syntax: () => hasNames(body) ? NAMED : POSITIONAL,
  }),
});

export const codex: Host = {
  id: "codex",
  read,
  places: (world) =>
    [...projectBases(world, ".codex"), userBase(world, pathFrom(world, "CODEX_HOME") ?? join(world.home, ".codex"))]
      .map((base) => placeIn(base, "prompts", read, { suffix: ".md" })),
  habits: {
    title: "Codex",
    keys: ["description", "argument-hint", "argument_hint"],
    fills: /(?<!\$)\$(?:[1-9]|[A-Z][A-Z\d_]*)/g,
  },
  writing: {
    folder: "prompts",
    suffix: ".md",
    keys: describingKeys,
    all: "$ARGUMENTS",
    positions: [(index) => `$${index + 1}`],
    named: (name) => `$${name}`,
  },
};
