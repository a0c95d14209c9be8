import { basename, dirname } from "node:path";
import { isInside } from "../../base/paths.ts";
import { hasSuffix } from "../../model/place.ts";
import type { Rule } from "../rule.ts";

/** Notes and included texts lie among commands too. A command has a description, a prompt or a placeholder. */
const SIGN_OF_COMMAND = /^---\r?\n(?:.+\r?\n){0,20}description:|(?:^|\n)prompt ?= ?["']|\$ARGUMENTS|\{\{args\}\}/;

export const unseenCommand: Rule = {
  id: "unseen-command",
  severity: "warning",
  doc: {
    summary: "a command in a folder or a format that its host does not read",
    why: "Each host reads one folder and one kind of file. It passes over any other in silence.",
    faulty: { ".gemini/commands/review.md": "Review {{args}}.\n" },
    fixed: { ".gemini/commands/review.toml": 'prompt = "Review {{args}}."\n' },
  },
  checkStrayCommand({ file, home: { host, place } }) {
    if (!place.layout || !SIGN_OF_COMMAND.test(file.text)) return [];
    const at = { file, offset: 0 };
    const folder = `${basename(dirname(place.path))}/${basename(place.path)}/`;
    if (!isInside(place.path, file.path)) {
      const message = `${host.title} reads no commands in this folder`;
      return [{ at, message, fix: `move the file into ${folder}, or see \`slash help convert\`` }];
    }
    if (hasSuffix(place.layout, file.path)) {
      return [{
        at,
        message: `${host.title} reads no subfolder of ${folder}`,
        fix: "move the file up into that folder",
      }];
    }
    const { suffix } = place.layout;
    return [{
      at,
      message: `${host.title} reads only *${suffix} files in ${folder}`,
      fix: `save it as a ${suffix} file, in that host's format`,
    }];
  },
};
