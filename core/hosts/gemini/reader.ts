import { basename } from "node:path";
import { trimText } from "../../base/located_text.ts";
import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { type Fields, locatedField, MissingField, textField, WrongType } from "../../formats/fields.ts";
import { toml } from "../../formats/libraries.ts";
import type { Command } from "../../model/command.ts";
import { type HostFolder, hostHome, type Layout, projectFolders, type Reader } from "../../model/place.ts";
import type { WriterSpec } from "../../model/writer_spec.ts";
import { parseTemplate } from "../../template/parse_template.ts";
import type { Syntax } from "../../template/syntax.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Gemini CLI's templates, for a host that keeps references from whatever git or these further files ignore. */
export function braceSyntax(ignoreFiles: readonly string[]): (name: string) => Syntax {
  return (name) => ({
    placeholders: /\{\{args\}\}/g,
    meaning: () => ({ slot: { kind: "all", oneWord: true }, unfilled: "" }),
    references: "brace",
    leftoverLabel: `/${name} `,
    leftOut: {
      ignoreFiles: [".git/info/exclude", ".gitignore", ...ignoreFiles],
      withheldName: /^(?:\.git|node_modules|gha-creds-.*\.json|\.env|\.env\.(?!(?:example|sample|template|dist)$).*)$/i,
    },
  });
}

/** How to spell such a template. */
export const BRACE_WRITER: Pick<WriterSpec, "all" | "ignoresBackslash" | "block" | "reference" | "mayRun" | "mayRead"> =
  {
    all: "{{args}}",
    ignoresBackslash: true,
    block: (command) => `!{${command}}`,
    reference: (path) => `@{${path}}`,
    mayRun: /!\{/,
    mayRead: /@\{([^}]*)/g,
  };

/** `git/my fix.toml` is `git:my_fix`. */
export function geminiName(stem: string): string {
  return stem.replace(/[^\w./-]/g, "_").replaceAll("/", ":");
}

export const TOML_COMMANDS: Layout = { suffix: ".toml", nested: true, nameOf: geminiName, foundBy: "listing" };

// deno-lint-ignore require-yield
function* openPrompt(fields: Fields, syntax: Syntax): Asking<Command> {
  return { template: parseTemplate(trimText(locatedField(fields, "prompt")), syntax) };
}

export function defaultDescription({ file }: Fields): string {
  return `Custom command from ${basename(file.path)}`;
}

/** Makes a reader of TOML commands, given the syntax for a command's name. */
export function tomlReader(syntaxFor: (name: string) => Syntax): Reader {
  return function* (file, name) {
    const fields = (yield* toml()).readToml(file);
    const { prompt } = fields.values;
    if (prompt === undefined) throw new MissingField(fields, "prompt");
    if (typeof prompt !== "string") throw new WrongType(fields, "prompt", "text");
    const description = textField(fields, "description") ?? defaultDescription(fields);
    const open = () => openPrompt(fields, syntaxFor(name));
    return { definitions: [{ name, fields, description, text: prompt.trim(), hint: null, open }] };
  };
}

export const readTomlCommand: Reader = tomlReader(braceSyntax([".geminiignore"]));

/** The project's `.gemini` folders, and then the user's. */
export function geminiFolders(workspace: Workspace): HostFolder[] {
  const parent = hostHome(workspace, "GEMINI_CLI_HOME", "");
  return [...projectFolders(workspace, ".gemini"), { ...parent, path: below(parent.path, ".gemini") }];
}
