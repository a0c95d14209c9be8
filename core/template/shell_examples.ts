// `"$@"` and `${1:-main}` are placeholders to some hosts, and also part of many a script that a template only shows.
import type { MarkdownScan } from "./scan_markdown.ts";
import type { PlaceholderMatches } from "./syntax.ts";
import { type Placeholder, placeholdersOf, rangeOf } from "./template.ts";

/** The arguments that a placeholder takes, as a key. */
function argumentsKey({ slot }: Placeholder): string {
  return JSON.stringify(rangeOf(slot));
}

/**
 * Drops the shell spellings that a template uses only in fenced code. `$1` outside counts as a use of `${1:-main}`, but
 * `$ARGUMENTS` is no sign that the `"$@"` of a script is meant to be filled.
 */
export function withoutShellExamples(matches: PlaceholderMatches, { nodes, fenced }: MarkdownScan): PlaceholderMatches {
  const outside = placeholdersOf(nodes).filter(({ at }) => matches.has(at) && !fenced.has(at));
  const used = new Set(outside.filter((each) => each.isShellSpelling || each.digit !== undefined).map(argumentsKey));
  const kept = new Map(matches);
  for (const [at, placeholder] of matches) {
    if (!placeholder.isShellSpelling || !fenced.has(at)) continue;
    if (!used.has(argumentsKey(placeholder))) kept.delete(at);
    else if (placeholder.defaultText === undefined) kept.set(at, { ...placeholder, unfilled: placeholder.raw });
  }
  return kept;
}
