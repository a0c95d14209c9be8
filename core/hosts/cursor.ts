import { join } from "node:path";
import { describingKeys } from "../habits.ts";
import { type Host, placeIn, projectBases, userBase } from "../host.ts";
import { markdownReader } from "../markdown_command.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";

const SYNTAX: Syntax = { placeholders: /\$ARGUMENTS/g, meaning: () => ALL_ARGUMENTS };

const read = markdownReader({ define: () => ({ syntax: () => SYNTAX }) });

export const cursor: Host = {
  id: "cursor",
  read,
  places: (world) =>
    [...projectBases(world, ".cursor"), userBase(world, join(world.home, ".cursor"))]
      .map((base) => placeIn(base, "commands", read, { suffix: ".md", nested: true })),
  habits: { title: "Cursor", keys: ["description", "argument-hint"] },
  writing: { folder: "commands", suffix: ".md", keys: describingKeys, all: "$ARGUMENTS" },
};
