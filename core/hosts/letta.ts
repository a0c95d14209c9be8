import { basename, join } from "node:path";
import { type Host, type Layout, placeIn, projectBases, userBase } from "../host.ts";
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

const read = markdownReader({ describesByFirstLine: true, define: () => ({ syntax: SYNTAX }) });

export function lettaFolder(world: World): string {
  return pathFrom(world, "LETTA_CONFIG_DIR") ?? join(world.home, ".letta");
}

export const letta: Host = {
  id: "letta",
  read,
  places: (world) => [
    ...projectBases(world).map((base) => placeIn(base, ".commands", read, LAYOUT)),
    placeIn(userBase(world, lettaFolder(world)), "commands", read, LAYOUT),
  ],
};
