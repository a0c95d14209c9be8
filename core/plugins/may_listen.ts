const CONVERSATION_EVENT = /\b(?:turn|conversation)_(?:start|end|open|close|\W)/;
/** Matches an import or a `require`, with the module in one of the groups if it is named by a string. */
const IMPORT = /\b(?:from|import)\s*["']([^"'\n]+)["']|\b(?:import|require)\s*\(\s*(?:["']([^"'\n]+)["'])?/g;
/** The modules of Node that mods commonly import without the prefix. To miss one costs only a load. */
const NODE_MODULE = /^(?:node:|(?:child_process|crypto|fs|https?|os|path|process|url|util)(?:\/|$))/;

/** The modules that a source imports, other than Node's own. One whose name is computed is given as "". */
export function importsIn(source: string): string[] {
  const modules = Array.from(source.matchAll(IMPORT), (match) => match[1] ?? match[2] ?? "");
  return modules.filter((name) => !NODE_MODULE.test(name));
}

/**
 * Whether a mod with this source could handle an event of a conversation. It could if it names one, or if it imports
 * other code, which might.
 */
export function mayListen(source: string): boolean {
  return CONVERSATION_EVENT.test(source) || importsIn(source).length > 0;
}
