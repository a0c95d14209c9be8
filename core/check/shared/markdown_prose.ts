// Puts spaces in place of the parts of a Markdown text that are no prose, so that every offset still holds.
import { closesFence, endsWithQuotation, type FenceLine, fenceLineAt } from "../../template/fences.ts";
import { InlineCodeFinder } from "../../template/inline_code.ts";

/** A line that is indented as code is, and is no item of a nested list. */
const INDENTED_CODE = /^(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) )/;
const HTML_COMMENT = /<!--[^]*?(?:-->|$)/g;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function withoutCodeBlocks(text: string, { isIndentCode }: { isIndentCode: boolean }): string {
  let fence: FenceLine | null = null;
  let followsBreak = true;
  const lines: string[] = [];
  for (const line of text.split("\n")) {
    if (fence && endsWithQuotation(fence, line, 0)) fence = null;
    const fenceLine = fenceLineAt(line, 0);
    const isIndentedCode: boolean = isIndentCode && followsBreak && INDENTED_CODE.test(line);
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

/** A template without its fenced and inline code. Indented lines stay, since a whole prompt is often indented. */
export function withoutCode(template: string): string {
  return withoutInlineCode(withoutCodeBlocks(template, { isIndentCode: false }));
}

/** What a page shows as prose: its Markdown without comments, and without fenced, indented and inline code. */
export function proseOf(markdown: string): string {
  return withoutInlineCode(withoutCodeBlocks(markdown, { isIndentCode: true })).replace(HTML_COMMENT, blank);
}
