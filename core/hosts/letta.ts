import { basename, join } from "node:path";
import { flag } from "../agents/program_arguments.ts";
import { deferred, lazy } from "../base/questions.ts";
import type { Host } from "../model/host.ts";
import { type HostFolder, type Layout, placeIn, projectFolders, userFolderAt } from "../model/place.ts";
import type { Target } from "../model/target.ts";
import { ALL_ARGUMENTS, type Syntax } from "../template/syntax.ts";
import { pathFrom, type Workspace } from "../workspace/workspace.ts";
import { markdownReader } from "./shared/markdown_command.ts";
import { describingKeys } from "./shared/writers.ts";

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

const starters = lazy(() => import("./letta/starter.ts"));
const findMods = deferred(async () => (await import("./letta/mods.ts")).findMods);

function userFolder(workspace: Workspace): HostFolder {
  return userFolderAt(workspace, pathFrom(workspace, "LETTA_CONFIG_DIR") ?? join(workspace.home, ".letta"));
}

const target: Target = {
  id: "letta",
  takesAgent: true,
  headless: ({ agent, model }) => ({ argv: ["letta", "-p", ...flag("--agent", agent), ...flag("--model", model)] }),
};

export const letta: Host = {
  id: "letta",
  title: "Letta Code",
  hiddenFolders: [".commands"],
  read,
  code: {
    files: (workspace) => findMods(userFolder(workspace), workspace),
    toolFolders: "~/.letta/mods",
    starterOption: "mod",
    *starter(name) {
      return (yield* starters()).starterMod(name);
    },
  },
  places: (workspace) => [
    ...projectFolders(workspace).map((base) => placeIn(base, ".commands", read, LAYOUT)),
    placeIn(userFolder(workspace), "commands", read, LAYOUT),
  ],
  native: {
    keys: ["description", "argument-hint"],
    fills: /\$[1-9]|\$ARGUMENTS/g,
    runs: /!`[^`]+`/g,
    shellArguments: "pasted",
  },
  writer: {
    folder: "commands",
    suffix: ".md",
    keys: describingKeys,
    all: "$ARGUMENTS",
    positions: [(index) => `$${index + 1}`],
    block: (command) => `!\`${command}\``,
  },
  target,
};
