import { basename } from "node:path";
import { trimText } from "../../base/located_text.ts";
import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { type Fields, locatedField, MissingField, textField, WrongType } from "../../formats/fields.ts";
import { toml } from "../../formats/libraries.ts";
import type { Command } from "../../model/command.ts";
import { type HostFolder, hostHome, type Layout, projectFolders, type Reader } from "../../model/place.ts";
import { parseTemplate } from "../../template/parse_template.ts";
import type { Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const SYNTAX: Syntax = {
  placeholders: /\{\{args\}\}/g,
  meaning: () => ({ slot: { kind: "all", oneWord: true }, unfilled: "" }),
  references: "brace",
  leftOut: {
    ignoreFiles: [".git/info/exclude", ".gitignore", ".geminiignore"],
    withheldName: /^(?:\.git|node_modules|gha-creds-.*\.json|\.env|\.env\.(?!(?:example|sample|template|dist)$).*)$/i,
  },
};

/** `git/my fix.toml` is `git:my_fix`. */
export function geminiName(stem: string): string {
  return stem.replace(/[^\w./-]/g, "_").replaceAll("/", ":");
}

export const TOML_COMMANDS: Layout = { suffix: ".toml", nested: true, nameOf: geminiName, foundBy: "listing" };

// deno-lint-ignore require-yield
function* openPrompt(name: string, fields: Fields): Asking<Command> {
  const prompt = trimText(locatedField(fields, "prompt"));
  return { template: parseTemplate(prompt, { ...SYNTAX, leftoverLabel: `/${name} ` }) };
}

export const readTomlCommand: Reader = function* (file, name) {
  const fields = (yield* toml()).readToml(file);
  const { prompt } = fields.values;
  if (prompt === undefined) throw new MissingField(fields, "prompt");
  if (typeof prompt !== "string") throw new WrongType(fields, "prompt", "text");
  const description = textField(fields, "description") ?? `Custom command from ${basename(file.path)}`;
  return {
    definitions: [{ name, fields, description, text: prompt.trim(), hint: null, open: () => openPrompt(name, fields) }],
  };
};

/** The project's `.gemini` folders, and then the user's. */
export function geminiFolders(workspace: Workspace): HostFolder[] {
  const parent = hostHome(workspace, "GEMINI_CLI_HOME", "");
  return [...projectFolders(workspace, ".gemini"), { ...parent, path: below(parent.path, ".gemini") }];
}
