import type { ToolRule, ToolRuleList } from "../model/code/tool_call.ts";

/** Matches `*` and `?`. A regular expression could take exponential time over a pattern from an untrusted project. */
export function matchesWildcard(pattern: string, name: string): boolean {
  // The lengths of those beginnings of the name that the pattern has matched so far, shortest first.
  let lengths = [0];
  for (const symbol of pattern) {
    const shortest = lengths[0];
    if (shortest === undefined) return false;
    lengths = symbol === "*"
      ? Array.from({ length: name.length - shortest + 1 }, (_, more) => shortest + more)
      : lengths.filter((length) => symbol === "?" || name[length] === symbol).map((length) => length + 1);
  }
  return lengths.includes(name.length);
}

/** Why these rules keep a tool from a model, or null if they do not. The last rule that matches counts. */
export function refusalByRules(name: string, rules: readonly ToolRule[]): string | null {
  return rules.findLast(({ pattern }) => matchesWildcard(pattern, name))?.refusal ?? null;
}

/** The first refusal that any list for the interface `api` has for a tool, or null if there is none. */
export function refusalByLists(name: string, api: string, lists: readonly ToolRuleList[]): string | null {
  const refusals = lists.filter((list) => list.api === api).map(({ rules }) => refusalByRules(name, rules));
  return refusals.find(Boolean) ?? null;
}

/** Says that a tool needs approval where no one can give it. `who` is what wants that approval. */
export function cannotAsk(who: string): string {
  return `${who} asks for the user's approval, and slash cannot ask anyone over MCP`;
}
