import type { Asking } from "../../base/questions.ts";
import { firstLineOf } from "../../base/text.ts";
import { textField } from "../../formats/fields.ts";
import { type Leniency, type Markdown, readMarkdown } from "../../formats/front_matter.ts";
import { type Command, defineOrBreak, type Definition } from "../../model/command.ts";
import type { Reader } from "../../model/place.ts";
import { parseTemplate } from "../../template/parse_template.ts";
import type { Syntax } from "../../template/syntax.ts";
import type { Template } from "../../template/template.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** What a host makes of a Markdown file, where that is more than `description`, `argument-hint` and a body. */
export interface MarkdownCommand extends Partial<Pick<Definition, "alias" | "hidden" | "hint">> {
  /** Called only when the command is opened, so that a list does not pay for it. */
  readonly syntax: () => Syntax;
  /** Reads the file whose body stands for this one's. If it gives null, the command keeps its own. */
  readonly borrowBody?: () => Asking<Markdown | null>;
  /** Finishes the command, given its parsed body. */
  readonly finish?: (template: Template) => Command;
}

interface Dialect extends Leniency {
  /** The keys that it reads, besides `description`, `argument-hint` and `name`. */
  readonly keys?: readonly string[];
  /** Whether the key `name` beats the file's name. */
  readonly namedByKey?: boolean;
  readonly describesByFirstLine?: boolean;
  readonly define: (markdown: Markdown, name: string, workspace: Workspace) => MarkdownCommand;
}

function* open(own: Markdown, { syntax, borrowBody, finish }: MarkdownCommand): Asking<Command> {
  const borrowed = borrowBody && (yield* borrowBody());
  const { body } = borrowed ?? own;
  const template = yield* parseTemplate(body, syntax());
  return finish?.(template) ?? { template };
}

/** The reader of a host whose commands are one Markdown file each. */
export function markdownReader({ keys = [], namedByKey, describesByFirstLine, define, ...leniency }: Dialect): Reader {
  const wanted = ["description", "argument-hint", ...namedByKey ? ["name"] : [], ...keys];
  return function* (file, byPath, workspace) {
    const markdown = yield* readMarkdown(file, wanted, leniency);
    const { fields, header, body } = markdown;
    const name = (namedByKey && textField(fields, "name")) || byPath;
    const definition = defineOrBreak(name, () => {
      const own = define(markdown, name, workspace);
      const description = textField(fields, "description") ??
        ((describesByFirstLine && firstLineOf(body.text)) || null);
      const hint = own.hint ?? hintOf(fields.values["argument-hint"]);
      return {
        name,
        fields,
        header,
        description,
        hint,
        alias: own.alias,
        hidden: own.hidden,
        open: () => open(markdown, own),
      };
    });
    return { definitions: [definition] };
  };
}

/** A hint only helps the reader, so no value of it breaks a command. */
export function hintOf(value: unknown): string | null {
  if (value === undefined) return null;
  return [value].flat().filter((part) => typeof part !== "object").join(" ").trim() || null;
}
