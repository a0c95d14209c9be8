import { join } from "node:path";
import type { Host } from "../model/host.ts";
import { placeIn, projectFolders, userFolderAt } from "../model/place.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";
import { markdownReader } from "./shared/markdown_command.ts";
import { describingKeys } from "./shared/writers.ts";

const SYNTAX: Syntax = { placeholders: /\$ARGUMENTS/g, meaning: () => ALL_ARGUMENTS };

const read = markdownReader({ define: () => ({ syntax: () => SYNTAX }) });

export const cursor: Host = {
  id: "cursor",
  title: "Cursor",
  hiddenFolders: [".cursor"],
  read,
  places: (workspace) =>
    [...projectFolders(workspace, ".cursor"), userFolderAt(workspace, join(workspace.home, ".cursor"))]
      .map((base) => placeIn(base, "commands", read, { suffix: ".md", nested: true })),
  native: { keys: ["description", "argument-hint"] },
  writer: { folder: "commands", suffix: ".md", keys: describingKeys, all: "$ARGUMENTS" },
};
