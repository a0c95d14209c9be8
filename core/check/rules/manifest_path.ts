import { resolve } from "node:path";
import { isInside } from "../../base/paths.ts";
import { inspect } from "../../base/questions.ts";
import type { Rule } from "../rule.ts";

/** A pattern, a variable or an address, none of which can be looked up as it stands. */
const NO_PLAIN_PATH = /\*|\$\{|:\/\//;
const COMMAND = { "tasks/go.md": "Go on.\n" };

export const manifestPath: Rule = {
  id: "manifest-path",
  severity: "error",
  doc: {
    summary: "a path in a manifest or marketplace that leads nowhere, or out of its folder",
    why:
      "What the path should bring in is missing for everyone who installs the plugin. Only the plugin's own folder " +
      "is copied, and Claude Code refuses to install a plugin that has a path with `../`.",
    faulty: { ...COMMAND, ".claude-plugin/plugin.json": '{ "name": "kit", "commands": "./task" }\n' },
    fixed: { ...COMMAND, ".claude-plugin/plugin.json": '{ "name": "kit", "commands": "./tasks" }\n' },
  },
  *checkManifestPath({ written, at, folder, owner }) {
    if (NO_PLAIN_PATH.test(written)) return [];
    const path = resolve(folder, written);
    const found = isInside(folder, path) ? yield* inspect(path) : null;
    const realFolder = (yield* inspect(folder))?.real ?? folder;
    const isLinkedOut = owner === "plugin" && found !== null && !isInside(realFolder, found.real);
    if (!isInside(folder, path) || isLinkedOut) {
      return [{ at, message: `"${written}" leads out of the ${owner}`, fix: `move it into the ${owner}'s folder` }];
    }
    if (found) return [];
    return [{
      at,
      message: `there is no "${written}" in the ${owner}`,
      fix: `correct the path, which starts from the ${owner}'s folder, or remove it`,
    }];
  },
};
