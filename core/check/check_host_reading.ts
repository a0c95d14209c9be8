import type { Span } from "../base/located_text.ts";
import { oneLine } from "../base/text.ts";
import type { Finding } from "../model/finding.ts";
import type { Host } from "../model/host.ts";
import { blocksOf, placeholdersOf, shellPlaceholdersOf, type Template } from "../template/template.ts";

export function findingAt(
  template: Template,
  span: Span,
  rule: Finding["rule"],
  message: string,
  fix: string,
): Finding {
  return { rule, at: template.locate(span), message, fix };
}

/** The matches of a pattern that start nowhere in `meant`. */
function strayMatches({ text }: Template, pattern: RegExp | undefined, meant: readonly Span[]): Span[] {
  const starts = new Set(meant.map(({ at }) => at));
  return pattern
    ? [...text.matchAll(pattern)].filter(({ index }) => !starts.has(index)).map(({ 0: raw, index: at }) => ({
      at,
      raw,
    }))
    : [];
}

/** One finding a line is enough to send someone there. */
function firstOfEachLine(template: Template, spans: readonly Span[]): Span[] {
  return spans.filter(({ at }, index) => !index || template.text.slice(spans[index - 1]!.at, at).includes("\n"));
}

/** Text that slash keeps, but the command's own host would fill in or run. */
export function checkMangledText(template: Template, { title, native }: Host): Finding[] {
  const { fills, runs, hasEscape } = native;
  const filled = firstOfEachLine(template, strayMatches(template, fills, placeholdersOf(template.nodes))).map(
    (span) => {
      const fix = hasEscape ? `write \\${span.raw}` : `${title} has no escape, so word it without "${span.raw}"`;
      return findingAt(template, span, "host-fills-text", `${title} takes ${span.raw} here for an argument`, fix);
    },
  );
  const run = strayMatches(template, runs, blocksOf(template.nodes)).map((span) => {
    const message = `${title} runs "${oneLine(span.raw.slice(2, -1), 40)}" as a shell command`;
    return findingAt(template, span, "host-runs-text", message, "put something between the ! and the backtick");
  });
  return [...filled, ...run];
}

/** How the command's own host would hand arguments to the shell. */
export function checkShellArguments(template: Template, { title, native: { shellArguments } }: Host): Finding[] {
  return blocksOf(template.nodes).flatMap((block) => {
    const holes = shellPlaceholdersOf(block).filter(({ placeholder }) => placeholder.slot.kind !== "value");
    const { placeholder } = (shellArguments === "pasted" ? holes[0] : holes.find(({ quoting }) =>
      !quoting.startsWith("word")
    )) ?? {};
    if (!placeholder) return [];
    if (shellArguments === "pasted") {
      const message = `${title} pastes ${placeholder.raw} into the shell's source, where a quote or a ; in it is code`;
      return [
        findingAt(
          template,
          placeholder,
          "pasted-argument",
          message,
          "keep the argument out of the block, or run the command through slash",
        ),
      ];
    }
    const message = `${title} quotes ${placeholder.raw} itself, so here its quotes become part of the value`;
    return [findingAt(template, placeholder, "quoted-argument", message, "let it stand outside any quotes")];
  });
}
