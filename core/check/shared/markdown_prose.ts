import { type FenceLine, fenceLineAt } from "../../template/fences.ts";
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

const MARKDOWN = /^(?:markdown|md)$/i;

/** The index of the fence that the author means to close the example which `fences[start]` opens. */
function endOfExample(fences: readonly FenceLine[], start: number): number {
  const { delimiter } = fences[start]!;
  let index = start + 1;
  let hasInnerCode = false;
  while (index < fences.length) {
    const fence = fences[index]!;
    const isShorter = !fence.delimiter.startsWith(delimiter);
    const opensPlainCode = hasInnerCode && fences[index + 1]?.info === "";
    if (!isShorter && !fence.info && !opensPlainCode) break;
    hasInnerCode ||= !isShorter;
    index += isShorter ? 1 : 2;
  }
  return index;
}

/**
 * Puts spaces in place of the fenced examples of Markdown. Authors nest fences of one length in those. By Markdown's
 * rules the example then ends early, but a model reads the example as it was meant.
 */
export function withoutExamples(markdown: string): string {
  const fences = [...markdown.matchAll(/^.*(?:```|~~~)/gm)].flatMap(({ index }) => fenceLineAt(markdown, index) ?? []);
  let kept = "";
  for (let index = 0; index < fences.length; index++) {
    const { info, delimiterStart } = fences[index]!;
    if (!MARKDOWN.test(info)) continue;
    index = endOfExample(fences, index);
    kept += markdown.slice(kept.length, delimiterStart) + blank(markdown.slice(delimiterStart, fences[index]?.end));
  }
  return kept + markdown.slice(kept.length);
}
