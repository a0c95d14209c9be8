import type { Asking } from "../../base/questions.ts";
import { firstLineOf } from "../../base/text.ts";
import { type Fields, textField } from "../../formats/fields.ts";
import { type Leniency, type Markdown, readMarkdown } from "../../formats/front_matter.ts";
import { type Command, defineOrBreak, type Definition } from "../../model/command.ts";
import type { Reader } from "../../model/place.ts";
import { parseHint } from "../../model/signature.ts";
import type { Metadata, WriterSpec, WrittenKeys } from "../../model/writer_spec.ts";
import { parseTemplate } from "../../template/parse_template.ts";
import { type LineRange, withRange } from "../../template/reference_path.ts";
import type { Syntax } from "../../template/syntax.ts";
import type { Template } from "../../template/template.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What a host makes of a Markdown file, beyond its `description`, its `argument-hint` and its body. */
interface MarkdownCommand extends Partial<Pick<Definition, "aliases" | "description" | "hidden" | "hint" | "isSkill">> {
  /** Called only when the command is opened, so that a list does not pay for the syntax. */
  readonly syntax: () => Syntax;
  /** Reads the file whose body stands for this one's. On null, the command keeps its own. */
  readonly borrowBody?: () => Asking<Markdown | null>;
  /** Finishes the command, given its parsed body. */
  readonly finish?: (template: Template) => Command;
}

/** How one host reads its Markdown files. */
interface Dialect extends Leniency {
  /** The keys that the host reads, besides `description` and `argument-hint`. */
  readonly keys?: readonly string[];
  /** The name that the front matter gives, where that beats the one that the path gives. */
  readonly nameFrom?: (fields: Fields) => string | null;
  /** The name that the front matter gives, where any other command's name beats it. */
  readonly spareNameFrom?: (fields: Fields) => string | null;
  /** Whether the host itself describes a command by its first line, where there is no `description`. */
  readonly describesByFirstLine?: boolean;
  readonly define: (
    markdown: Markdown,
    names: { name: string; byPath: string },
    workspace: Workspace,
  ) => MarkdownCommand;
}

function* open(own: Markdown, hint: string | null, { syntax, borrowBody, finish }: MarkdownCommand): Asking<Command> {
  const borrowed = borrowBody && (yield* borrowBody());
  const template = parseTemplate((borrowed ?? own).body, withHint(syntax(), hint));
  return finish?.(template) ?? { template };
}

/** Makes the reader of a host whose commands are one Markdown file each. */
export function markdownReader(dialect: Dialect): Reader {
  const { keys = [], nameFrom, spareNameFrom, describesByFirstLine, define, ...leniency } = dialect;
  const wanted = ["description", "argument-hint", ...keys];
  return function* (file, byPath, workspace) {
    const markdown = yield* readMarkdown(file, wanted, leniency);
    const { fields, header, body } = markdown;
    const name = nameFrom?.(fields) ?? byPath;
    const definition = defineOrBreak(name, () => {
      const command = define(markdown, { name, byPath }, workspace);
      const { aliases, hidden, isSkill } = command;
      const hint = command.hint ?? hintOf(fields.values["argument-hint"]);
      const firstLine = firstLineOf(body.text);
      return {
        name,
        aliases,
        hidden,
        isSkill,
        fields,
        header,
        text: body.text,
        description: textField(fields, "description") ?? command.description ??
          (describesByFirstLine && firstLine ? firstLine : null),
        hint,
        open: () => open(markdown, hint, command),
      };
    });
    return { definitions: [spareNameFrom ? { ...definition, spareName: spareNameFrom(fields) } : definition] };
  };
}

/** Tells a syntax how many arguments a hint names. A hint in free words names one. */
export function withHint(syntax: Syntax, hint: string | null): Syntax {
  if (!hint) return syntax;
  return { ...syntax, announcedArguments: Math.max(parseHint(hint).words.length, syntax.announcedArguments ?? 0, 1) };
}

/** The text of an `argument-hint`. A hint only helps the reader, so no value of that key breaks a command. */
export function hintOf(value: unknown): string | null {
  if (value === undefined) return null;
  const words = [value].flat().filter((part) => typeof part !== "object");
  return words.join(" ").trim() || null;
}

export function describingKeys({ description, hint }: Metadata): WrittenKeys {
  return { description, "argument-hint": hint };
}

/** How most hosts spell a command. Each adds or replaces what is its own. */
export const MARKDOWN_WRITER: WriterSpec = {
  folder: "commands",
  suffix: ".md",
  keys: describingKeys,
  all: "$ARGUMENTS",
};

export function atReference(path: string, lines: LineRange | null): string {
  return `@${withRange(path, lines)}`;
}
