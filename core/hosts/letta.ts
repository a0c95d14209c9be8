import { basename, join } from "node:path";
import { deferred } from "../ask.ts";
import { describingKeys } from "../habits.ts";
import { type Base, type Host, type Layout, placeIn, projectBases, userBase } from "../host.ts";
import { markdownReader } from "../markdown_command.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";
import { pathFrom, type World } from "../world.ts";

const SYNTAX: Syntax = {
  placeholders: /\$ARGUMENTS/g,
  meaning: () => ALL_ARGUMENTS,
  digits: { first: 1 },
  blocks: ["inline"],
};

/** A subfolder is no part of the name. */
const LAYOUT: Layout = { suffix: ".md", nested: true, nameOf: (stem) => basename(stem), foundBy: "listing" };

const read = markdownReader({
  dropsJunk: true,
  isVerbatim: true,
  describesByFirstLine: true,
  define: () => ({ syntax: () => SYNTAX }),
});

const findMods = deferred(async () => (await import("./letta/mods.ts")).findMods);

function userFolder(world: World): Base {
  return userBase(world, pathFrom(world, "LETTA_CONFIG_DIR") ?? join(world.home, ".letta"));
}

export const letta: Host = {
  id: "letta",
  read,
  code: (world) => findMods(userFolder(world), world),
  places: (world) => [
    ...projectBases(world).map((base) => placeIn(base, ".commands", read, LAYOUT)),
    placeIn(userFolder(world), "commands", read, LAYOUT),
  ],
  habits: {
    title: "Letta Code",
    keys: ["description", "argument-hint"],
    fills: /\$[1-9]|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
  },
  writing: {
    folder: "commands",
    suffix: ".md",
    keys: describingKeys,
    all: "$ARGUMENTS",
    positions: [(index) => `$${index + 1}`],
    block: (command) => `!\`${command}\``,
  },
};
