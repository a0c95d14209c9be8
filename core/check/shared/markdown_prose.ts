import { withoutCode } from "../../template/scan_markdown.ts";

/** A line that is indented as code is, and is no item of a nested list. */
const INDENTED_CODE = /^(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)]) )/;
const HTML_COMMENT = /<!--[^]*?(?:-->|$)/g;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** What a page shows as prose. Spaces stand for its comments and its fenced, indented and inline code. */
export function proseOf(markdown: string): string {
  const prose = withoutCode(markdown).split("\n");
  let followsBreak = true;
  for (const [index, line] of markdown.split("\n").entries()) {
    const isIndentedCode: boolean = followsBreak && INDENTED_CODE.test(line);
    if (isIndentedCode) prose[index] = blank(line);
    followsBreak = isIndentedCode || !line.trim();
  }
  return prose.join("\n").replace(HTML_COMMENT, blank);
}
