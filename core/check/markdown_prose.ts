import { InlineCodeFinder } from "../template/inline_code.ts";
import { closesFence, type FenceLine, fenceLineAt } from "../template/scan_markdown.ts";

/** A line that is indented as code is, and is no item of a nested list. */
const INDENTED_CODE = /^(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) )/;
const HTML_COMMENT = /<!--[^]*?(?:-->|$)/g;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function withoutCodeBlocks(text: string): string {
  let fence: FenceLine | null = null;
  let followsBreak = true;
  const lines: string[] = [];
  for (const line of text.split("\n")) {
    const fenceLine = fenceLineAt(line, 0);
    const isIndentedCode: boolean = followsBreak && INDENTED_CODE.test(line);
    lines.push(fence || fenceLine || isIndentedCode ? " ".repeat(line.length) : line);
    if (!fence) fence = fenceLine;
    else if (fenceLine && closesFence(fence, fenceLine)) fence = null;
    followsBreak = isIndentedCode || !line.trim();
  }
  return lines.join("\n");
}

function withoutInlineCode(text: string): string {
  const finder = new InlineCodeFinder(text);
  let prose = "";
  for (const { index, 0: backticks } of text.matchAll(/`+/g)) {
    if (index < prose.length) continue;
    const end = finder.endOfCode(index, backticks.length, false);
    if (end !== null) prose += text.slice(prose.length, index) + blank(text.slice(index, end));
  }
  return prose + text.slice(prose.length);
}

/** Markdown with spaces in place of its code and comments. Offsets in it are those of the text. */
export function proseOf(markdown: string): string {
  return withoutInlineCode(withoutCodeBlocks(markdown)).replace(HTML_COMMENT, blank);
}
