import type { Span } from "../base/located_text.ts";
import { matchAt } from "../base/text.ts";
import { scanShell } from "../shell/scan_shell.ts";
import { followsEastAsian, followsUnspacedScript, textBefore } from "./east_asian.ts";
import { closesFence, endsWithQuotation, type FenceLine, fenceLineAt } from "./fences.ts";
import { InlineCodeFinder } from "./inline_code.ts";
import { endOfPath } from "./reference_path.ts";
import { referenceAt, spanOf, textAndPlaceholders, trimmedSpan } from "./spans.ts";
import type { PlaceholderMatches, Syntax } from "./syntax.ts";
import type { Block, Reference, TemplateNode } from "./template.ts";

/** The characters at which anything but plain text or a placeholder can start. */
const SPECIAL_CHARACTER = /[\n`\\!@]/g;
const BACKTICKS = /`+/y;
/** What may stand before `@path`, besides East Asian text. A letter may not, so an email address is no reference. */
const BEFORE_REFERENCE = /[\s([{<"'*“”‘’«»]/;
/** The `[path]` of `@[path]`. It may hold one level of brackets, as in `app/[id]/page.ts`. */
const BRACKETED_PATH = /\[(?:[^[\]\n]|\[[^[\]\n]{0,255}\]){1,4096}\]/y;
const QUOTED_PATH = /"[^"\n]{1,4096}"/y;

/** Inline or fenced code, from its first delimiter to its last. */
interface Code extends Span {
  readonly content: Span;
}

/** What a scan of a Markdown template found. */
export interface MarkdownScan {
  readonly nodes: readonly TemplateNode[];
  /** The offsets of the placeholders that stand in fenced code. */
  readonly fenced: ReadonlySet<number>;
  /** In the order written. */
  readonly code: readonly Code[];
}

/** Whether a `!` here ends a word, as in `wow!`. In a script that writes no spaces, that cannot be told. */
function endsWord(text: string, at: number): boolean {
  const before = textBefore(text, at);
  const endsInAscii = /[ -~\n]$|^$/.test(before);
  if (endsInAscii) return /[a-z\d]$/i.test(before);
  if (followsUnspacedScript(text, at)) return false;
  // Unicode classes take 2 ms to load, and in a literal they would load at every start.
  return new RegExp("[\\p{L}\\p{N}\\p{M}]$", "u").test(before);
}

function mayStartReference(text: string, at: number): boolean {
  return at === 0 || BEFORE_REFERENCE.test(text[at - 1]!) || followsEastAsian(text, at);
}

/** Reads a template from left to right. Each `read` method starts at `at`, and leaves `at` after what it has read. */
class MarkdownScanner {
  private readonly nodes: TemplateNode[] = [];
  private readonly fenced = new Set<number>();
  private readonly code: Code[] = [];
  private inlineCode: InlineCodeFinder | undefined;
  /** The opening line of the fenced code that the scanner is in. */
  private fence: FenceLine | null = null;
  /** Where the text starts that has not been made into nodes yet. */
  private textStart = 0;
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly syntax: Partial<Syntax>,
    private readonly matches: PlaceholderMatches,
  ) {}

  scan(): MarkdownScan {
    this.readLineStart();
    while (this.skipPlainText()) this.step();
    this.addTextUpTo(this.text.length);
    if (this.fence) this.leaveFence(this.fence, this.text.length);
    return { nodes: this.nodes, fenced: this.fenced, code: this.code };
  }

  /** Moves to the next special character, and says whether there is one. */
  private skipPlainText(): boolean {
    const special = matchAt(SPECIAL_CHARACTER, this.text, this.at);
    if (!special) return false;
    this.at = special.index;
    return true;
  }

  private step(): void {
    const character = this.text[this.at];
    if (character === "\n") this.readNewline();
    else if (this.isInFencedBlock) this.at++;
    else if (character === "`") this.readInlineCode();
    else if (character === "\\") this.readBackslash();
    else if (character === "!") this.addOrSkip(this.inlineBlock());
    else this.addOrSkip(this.reference());
  }

  /** Whether the open fence is a shell block, whose text is left to the shell scanner. */
  private get isInFencedBlock(): boolean {
    const { fence, syntax } = this;
    return fence?.info === "!" && fence.delimiter.startsWith("`") && syntax.blocks?.includes("fence") === true;
  }

  private addTextUpTo(end: number): void {
    for (const node of textAndPlaceholders(this.text, this.matches, this.textStart, end)) {
      if (this.fence && node.kind === "placeholder") this.fenced.add(node.at);
      this.nodes.push(node);
      // A placeholder's default may run on past the start or the end of a fence.
      if (node.kind === "placeholder") this.textStart = node.at + node.raw.length;
    }
    this.textStart = Math.max(this.textStart, end);
  }

  private add(node: Block | Reference): void {
    this.addTextUpTo(node.at);
    this.nodes.push(node);
    this.at = node.at + node.raw.length;
    this.textStart = this.at;
  }

  /** Adds the node that starts here. If there is none, the current character is plain text. */
  private addOrSkip(node: Block | Reference | null): void {
    if (node) this.add(node);
    else this.at++;
  }

  private readNewline(): void {
    this.at++;
    this.readLineStart();
  }

  /** Opens or closes a fence, if this line does. */
  private readLineStart(): void {
    if (this.fence && endsWithQuotation(this.fence, this.text, this.at)) {
      this.addTextUpTo(this.at);
      this.leaveFence(this.fence, this.at);
    }
    const line = fenceLineAt(this.text, this.at);
    if (!line) return;
    if (!this.fence) this.openFence(line);
    else if (closesFence(this.fence, line)) this.closeFence(this.fence, line);
    this.at = line.end;
  }

  private noteCode(start: number, contentStart: number, contentEnd: number, end: number): void {
    this.code.push({ ...spanOf(this.text, start, end), content: spanOf(this.text, contentStart, contentEnd) });
  }

  private leaveFence(opener: FenceLine, contentEnd: number, end = contentEnd): void {
    this.noteCode(opener.delimiterStart - opener.prefix.length, opener.end, contentEnd, end);
    this.fence = null;
  }

  private openFence(opener: FenceLine): void {
    this.addTextUpTo(opener.delimiterStart);
    this.fence = opener;
  }

  private closeFence(opener: FenceLine, closer: FenceLine): void {
    if (this.isInFencedBlock) {
      const whole = spanOf(this.text, opener.delimiterStart, closer.delimiterStart + closer.delimiter.length);
      const command = trimmedSpan(this.text, opener.end, this.at);
      this.add(scanShell(whole, command, this.matches));
    } else {
      this.addTextUpTo(closer.end);
    }
    this.leaveFence(opener, closer.delimiterStart, closer.end);
  }

  /** Steps over inline code, which holds no blocks or references. Backticks that nothing closes are plain text. */
  private readInlineCode(): void {
    const { length } = matchAt(BACKTICKS, this.text, this.at)![0];
    this.inlineCode ??= new InlineCodeFinder(this.text);
    const end = this.inlineCode.endOfCode(this.at, length, this.fence !== null);
    if (end !== null && !this.fence) this.noteCode(this.at, this.at + length, end - length, end);
    this.at = end ?? this.at + length;
  }

  /** A backslash that keeps a block or a reference from starting is dropped. Any other stays in the text. */
  private readBackslash(): void {
    if (this.escapesBlock() || this.escapesReference()) {
      this.addTextUpTo(this.at);
      this.textStart = this.at + 1;
      this.at += 2;
    } else {
      // An escaped backtick opens no inline code.
      this.at += this.text[this.at + 1] === "`" ? 2 : 1;
    }
  }

  private escapesBlock(): boolean {
    return this.syntax.blocks !== undefined && this.text.startsWith("!`", this.at + 1);
  }

  private escapesReference(): boolean {
    if (this.syntax.references !== "at" || this.fence) return false;
    return this.text[this.at + 1] === "@" && this.startsPath(this.at + 2);
  }

  private startsPath(at: number): boolean {
    return matchAt(this.syntax.referenceStart ?? /\S/y, this.text, at) !== null;
  }

  /** The `` !`command` `` that starts here, if one does. */
  private inlineBlock(): Block | null {
    const { text, at } = this;
    if (!this.syntax.blocks || text[at + 1] !== "`" || endsWord(text, at)) return null;
    if (this.syntax.blockNeedsSpace && /\S/.test(text[at - 1] ?? "")) return null;
    const commandStart = at + "!`".length;
    const close = text.indexOf("`", commandStart);
    if (close < 0 || text.startsWith("```", close)) return null;
    const command = trimmedSpan(text, commandStart, close);
    return command.raw ? scanShell(spanOf(text, at, close + 1), command, this.matches) : null;
  }

  /** The reference that starts at this `@`, if one does. */
  private reference(): Reference | null {
    const { references, quotedReferences } = this.syntax;
    if (!references || this.fence) return null;
    if (references === "bracket") return this.delimitedReference("bracket", BRACKETED_PATH);
    if (!mayStartReference(this.text, this.at) || !this.startsPath(this.at + 1)) return null;
    const quoted = quotedReferences ? this.delimitedReference("at", QUOTED_PATH) : null;
    return quoted ?? this.bareReference();
  }

  /** A reference whose path stands between two delimiters, as in `@[path]` and `@"path"`. */
  private delimitedReference(style: Reference["style"], pattern: RegExp): Reference | null {
    const { text, at } = this;
    const match = matchAt(pattern, text, at + 1);
    if (!match) return null;
    const end = match.index + match[0].length;
    const path = trimmedSpan(text, match.index + 1, end - 1);
    return referenceAt(text, this.matches, style, spanOf(text, at, end), path);
  }

  private bareReference(): Reference | null {
    const { text, at } = this;
    const pathStart = at + 1;
    const end = endOfPath(text, pathStart, this.matches);
    if (end === pathStart) return null;
    return referenceAt(text, this.matches, "at", spanOf(text, at, end), spanOf(text, pathStart, end));
  }
}

/** Reads a Markdown template in one pass. */
export function scanMarkdown(text: string, syntax: Partial<Syntax>, matches: PlaceholderMatches): MarkdownScan {
  return new MarkdownScanner(text, syntax, matches).scan();
}

/** Puts spaces in place of the fenced and inline code of a Markdown text, so that every offset still holds. */
export function withoutCode(text: string, { code } = scanMarkdown(text, {}, new Map())): string {
  let prose = "";
  for (const { at, raw } of code) prose += text.slice(prose.length, at) + raw.replace(/[^\n]/g, " ");
  return prose + text.slice(prose.length);
}
