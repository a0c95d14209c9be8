import { dirname } from "node:path";
import { Failure } from "../../base/failure.ts";
import { type Fields, listField, locate } from "../../formats/fields.ts";
import type { WriterSpec } from "../../model/writer_spec.ts";
import { ALL_ARGUMENTS, type Meaning, type PositionSyntax, type Syntax, valueOf } from "../../template/syntax.ts";
import type { Template, TemplateNode } from "../../template/template.ts";
import { hintOf } from "./markdown_command.ts";

export const SKILL_FILE = "/SKILL.md";

export const SKILL_WRITER: Pick<WriterSpec, "all" | "positions" | "root"> = {
  all: "$ARGUMENTS",
  positions: [(index) => `$${index}`, (index) => `$ARGUMENTS[${index}]`],
  root: "${CLAUDE_PROJECT_DIR}",
};

/** The placeholders that Claude Code gave to its commands and to skills. */
export function skillSyntax(fields: Fields, isSkill: boolean, evidence: PositionSyntax["needsEvidence"]): Syntax {
  const { path, trustScope } = fields.file;
  const written = fields.values.arguments ?? [];
  const names = typeof written === "string"
    ? listField(fields, "arguments")
    : [written].flat().map((item) => String(Object(item).name ?? item));
  if (names.length > 100) throw new Failure('"arguments" is over the limit of 100 names', locate(fields, "arguments"));
  const declared = names.filter((name) => /^[a-z_][\w-]*$/i.test(name)).sort((a, b) => b.length - a.length);
  const named = declared.length ? `|\\$(${declared.join("|")})(?![\\w[])` : "";
  const meaning = ([raw, index, folder, name]: RegExpExecArray): Meaning | null => {
    if (folder === "PROJECT") return valueOf(trustScope.root, "root");
    if (folder) return isSkill ? valueOf(dirname(path)) : null;
    if (name) return { slot: { kind: "position", index: names.indexOf(name) }, unfilled: "" };
    return index ? { slot: { kind: "position", index: Number(index) }, unfilled: raw } : ALL_ARGUMENTS;
  };
  const declaresArguments = names.length > 0 || hintOf(fields.values["argument-hint"]) !== null;
  return {
    placeholders: new RegExp(`\\$ARGUMENTS(?:\\[(\\d{1,6})\\])?|\\$\\{CLAUDE_(PROJECT|SKILL)_DIR\\}${named}`, "g"),
    meaning,
    digits: {
      first: 0,
      mayCountFromOne: !names.length,
      staysUnfilled: true,
      mustEndWord: true,
      needsEvidence: isSkill && !declaresArguments ? evidence : undefined,
    },
    leftoverLabel: "ARGUMENTS: ",
  };
}

/** A skill's paths are relative to its folder, so its prompt starts by saying where that is. */
export function withSkillFolder(template: Template, path: string): Template {
  const opening: TemplateNode[] = [
    { kind: "text", text: "Base directory for this skill: " },
    { kind: "placeholder", at: 0, raw: "${CLAUDE_SKILL_DIR}", ...valueOf(dirname(path)) },
    { kind: "text", text: "\n\n" },
  ];
  return { ...template, nodes: opening.concat(template.nodes), opening: opening.length };
}
