// The placeholders that Claude Code gave to its commands and skills. slash reads them in every host's skills.
import { dirname } from "node:path";
import { Failure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import { type Fields, listField, locate } from "../../formats/fields.ts";
import type { Command } from "../../model/command.ts";
import type { WriterSpec } from "../../model/writer_spec.ts";
import { ALL_ARGUMENTS, fixedValue, type PositionSyntax, type Syntax } from "../../template/syntax.ts";
import type { PlaceholderMeaning, Template, TemplateNode } from "../../template/template.ts";
import { hintOf } from "./markdown_command.ts";
import { textsIn } from "./records.ts";

/** Placeholders that stand for fixed text, such as a plugin's folder: how each is spelt, and its value. */
export type Variables = ReadonlyMap<string, string>;

interface SkillSyntaxOptions {
  /** Set for a skill: what shows that a skill takes arguments, though none are declared. */
  readonly evidence?: PositionSyntax["needsEvidence"];
  readonly variables?: Variables;
}

const MOST_NAMES = 100;
const STANDARD = /\$ARGUMENTS(?:\[(?<index>\d{1,6})\])?|\$\{CLAUDE_(?<folder>PROJECT|SKILL)_DIR\}/;

export const SKILL_WRITER: Pick<WriterSpec, "all" | "positions" | "root"> = {
  all: "$ARGUMENTS",
  positions: [(index) => `$${index}`, (index) => `$ARGUMENTS[${index}]`],
  root: "${CLAUDE_PROJECT_DIR}",
};

/** The names that the key `arguments` gives to the positions. An item of its list may be a map with a `name`. */
function argumentNames(fields: Fields): string[] {
  const written = fields.values.arguments ?? [];
  const names = typeof written === "string"
    ? listField(fields, "arguments")
    : [written].flat().map((item) => String(isRecord(item) ? item.name : item));
  if (names.length > MOST_NAMES) {
    throw new Failure(`"arguments" is over the limit of ${MOST_NAMES} names`, locate(fields, "arguments"));
  }
  return names;
}

function placeholderPattern(names: readonly string[], variables: Variables): RegExp {
  // The longest comes first, so that `$file-name` is not read as `$file`.
  const usable = names.filter((name) => /^[a-z_][\w-]*$/i.test(name)).sort((a, b) => b.length - a.length);
  const named = usable.length ? [`\\$(?<name>${usable.join("|")})(?![\\w[])`] : [];
  const fixed = Array.from(variables.keys(), (spelling) => spelling.replace(/\W/g, "\\$&"));
  return new RegExp([STANDARD.source, ...named, ...fixed].join("|"), "g");
}

export function skillSyntax(fields: Fields, { evidence, variables = new Map() }: SkillSyntaxOptions): Syntax {
  const { path, trustScope } = fields.file;
  const names = argumentNames(fields);
  const declaresArguments = names.length > 0 || hintOf(fields.values["argument-hint"]) !== null;

  function meaning({ 0: raw, groups = {} }: RegExpExecArray): PlaceholderMeaning | null {
    const { index, folder, name } = groups;
    const value = variables.get(raw);
    if (value !== undefined) {
      const stands = value === dirname(path) ? "skill folder" : "plugin folder";
      return { ...fixedValue(value, stands), ignoresBackslash: true };
    }
    if (folder === "PROJECT") return fixedValue(trustScope.root, "root");
    if (folder) return evidence ? fixedValue(dirname(path), "skill folder") : null;
    if (name) return { slot: { kind: "position", index: names.indexOf(name) }, unfilled: "" };
    return index ? { slot: { kind: "position", index: Number(index) }, unfilled: raw } : ALL_ARGUMENTS;
  }

  return {
    placeholders: placeholderPattern(names, variables),
    meaning,
    digits: {
      first: 0,
      mayCountFromOne: !names.length,
      staysUnfilled: true,
      mustEndWord: true,
      needsEvidence: declaresArguments ? undefined : evidence,
    },
    announcedArguments: names.length,
    leftoverLabel: "ARGUMENTS: ",
  };
}

/** The command of a skill. The skill's paths are relative to its folder, so the prompt starts by naming that folder. */
export function skillCommand(body: Template, fields: Fields, variables?: Variables): Command {
  const skillFolder = dirname(fields.file.path);
  const preamble: TemplateNode[] = [
    { kind: "text", text: "Base directory for this skill: " },
    { kind: "placeholder", at: 0, raw: "${CLAUDE_SKILL_DIR}", ...fixedValue(skillFolder) },
    { kind: "text", text: "\n\n" },
  ];
  const template = { ...body, nodes: preamble.concat(body.nodes), preambleNodeCount: preamble.length };
  return { template, skillFolder, allowedTools: allowedToolsOf(fields, variables) };
}

/** Splits a list at commas and white space, except inside brackets, as in `Read Bash(git add:*), Edit`. */
function splitEntries(list: string): string[] {
  const entries: string[] = [];
  let entry = "";
  let depth = 0;
  for (const character of list) {
    if (character === "(") depth++;
    if (character === ")" && depth > 0) depth--;
    if (depth === 0 && /[\s,]/.test(character)) {
      entries.push(entry);
      entry = "";
    } else {
      entry += character;
    }
  }
  return [...entries, entry].filter(Boolean);
}

/** The entries of a file's `allowed-tools`, with the folders that they name filled in. */
export function allowedToolsOf({ values, file }: Fields, variables: Variables = new Map()): string[] {
  const folders = new Map([
    ["${CLAUDE_SKILL_DIR}", dirname(file.path)],
    ["${CLAUDE_PROJECT_DIR}", file.trustScope.root],
    ...variables,
  ]);
  const entries = splitEntries(textsIn(values["allowed-tools"]).join(","));
  return entries.map((entry) => entry.replace(/\$\{\w+\}/g, (variable) => folders.get(variable) ?? variable));
}
