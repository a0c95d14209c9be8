// Tells text that was meant as a template's syntax from text that only talks about such syntax.
import type { Span } from "../../base/located_text.ts";
import type { Entry } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { WriterSpec } from "../../model/writer_spec.ts";
import { scanMarkdown, withoutCode } from "../../template/scan_markdown.ts";
import { blocksOf, placeholdersOf, type Template } from "../../template/template.ts";

const ABOUT_TEMPLATES = /\b(?:placeholders?|syntax|front ?matter|(?:slash|custom)[ -]commands?|literal(?:ly)?)\b/i;
const COMMAND_LINE = /^\s*[a-z.][\w./-]*(?: [^\s=(`]+)+$/;
/** How many characters on each side of a span are searched for the ends of its line. */
const NEARBY = 200;

/** The syntax that an entry is written in. A host whose skills differ from its commands has the shared format's. */
export function writerOf({ host, definition }: Entry, hosts: readonly Host[]): WriterSpec {
  const isSharedSkill = definition.isSkill && host.nativeForSkills;
  const format = isSharedSkill ? hosts.find(({ isFormatOnly }) => isFormatOnly) : undefined;
  return (format ?? host).writer;
}

function markSpans(spans: readonly Span[], length: number): Uint8Array {
  const marks = new Uint8Array(length);
  for (const { at, raw } of spans) marks.fill(1, at, at + raw.length);
  return marks;
}

/** Judges the text in one template that looks like syntax. Make one only if there is such text. */
export class StraySyntax {
  private readonly prose: string;
  private readonly codeStarts: ReadonlySet<number>;
  private readonly blocks: Uint8Array;
  private readonly placeholders: Uint8Array;
  private readonly isAboutTemplates: boolean;
  /** Whether the template has a placeholder for arguments that works. */
  readonly takesArguments: boolean;

  constructor(private readonly template: Template, private readonly isSkill: boolean) {
    const { text, nodes, preambleNodeCount = 0 } = template;
    const placeholders = placeholdersOf(nodes.slice(preambleNodeCount));
    const scan = scanMarkdown(text, {}, new Map());
    this.prose = withoutCode(text, scan);
    this.codeStarts = new Set(scan.code.map(({ at }) => at));
    this.blocks = markSpans(blocksOf(nodes), text.length);
    this.placeholders = markSpans(placeholders, text.length);
    this.isAboutTemplates = ABOUT_TEMPLATES.test(text);
    this.takesArguments = placeholders.some(({ slot }) => slot.kind !== "value");
  }

  /** Whether a span stands in a sentence that is not about templates. */
  isUsedInProse(span: Span): boolean {
    if (this.isUnderstood(span) || this.isInCode(span) || this.blocks[span.at]) return false;
    return !ABOUT_TEMPLATES.test(this.lineOf(span));
  }

  /** Whether a span is a piece of inline code in a sentence that is not about templates. */
  isCodeInProse(span: Span): boolean {
    return this.codeStarts.has(span.at) && !this.blocks[span.at] && !ABOUT_TEMPLATES.test(this.lineOf(span));
  }

  /** Whether a span stands in code, on a line that reads as a call of a program. */
  isInCommandLine(span: Span): boolean {
    return this.isInCode(span) && COMMAND_LINE.test(this.lineOf(span));
  }

  /** Whether a span was meant to give the arguments. Authors put those in code and in shell blocks too. */
  isUsedForArguments(span: Span): boolean {
    if (this.isUnderstood(span)) return false;
    if (this.blocks[span.at]) return !this.takesArguments;
    if (!this.isInCode(span)) return this.isUsedInProse(span);
    if (this.isSkill) return false;
    const standsAlone = this.lineOf(span).trim() === span.raw;
    if (this.isAboutTemplates) return standsAlone && !this.takesArguments;
    return standsAlone || !this.takesArguments;
  }

  private isInCode({ at }: Span): boolean {
    return this.prose[at] !== this.template.text[at];
  }

  /** Whether a span is escaped, or is something that the template's own host fills. */
  private isUnderstood({ at, raw }: Span): boolean {
    const { text, nodes } = this.template;
    if (nodes[0]?.kind === "handlebars" && raw.startsWith("{")) return true;
    return text[at - 1] === "\\" || this.placeholders.subarray(at, at + raw.length).includes(1);
  }

  private lineOf({ at }: Span): string {
    const { text } = this.template;
    const before = text.slice(Math.max(0, at - NEARBY), at);
    const after = text.slice(at, at + NEARBY);
    return before.slice(before.lastIndexOf("\n") + 1) + after.split("\n", 1)[0];
  }
}
