/** The limits on a Handlebars template. Exactly a limit passes, and one more fails. */
export const HANDLEBARS_LIMITS = {
  tags: 10_000,
  tagLength: 10_000,
  /** The names and values in the tags of a template and its partials. The library compiles each one to code. */
  words: 20_000,
  nesting: 100,
  partialDepth: 64,
  /** The blocks and partials that are open at one time while a template is rendered. */
  renderDepth: 500,
  steps: 1_000_000,
} as const;

type Limit = keyof typeof HANDLEBARS_LIMITS;

const UNITS: Readonly<Record<Limit, string>> = {
  tags: "tags",
  tagLength: "characters in a tag",
  words: "names and values, with those of its partials",
  nesting: "levels of nesting",
  partialDepth: "levels of partials",
  renderDepth: "levels of blocks and partials together",
  steps: "steps",
};

/** The end of a message that names a limit, as in "over the limit of 100 levels of nesting". */
export function overLimit(limit: Limit): string {
  return `over the limit of ${HANDLEBARS_LIMITS[limit]} ${UNITS[limit]}`;
}

/** A token of the library's lexer, with the name that its grammar gives the kind. */
export interface Token {
  readonly kind: string;
  readonly text: string;
  readonly line: number;
}

/** What a template and its partials have used between them. */
export interface Usage {
  words: number;
}

const BLOCK_STARTS = new Set(["OPEN_BLOCK", "OPEN_INVERSE", "OPEN_PARTIAL_BLOCK"]);
const WORDS = new Set(["ID", "STRING", "NUMBER", "BOOLEAN", "UNDEFINED", "NULL"]);

/** The brackets round an index do not count, since slash adds them where the author wrote `list.0`. */
function lengthInTag({ kind, text }: Token): number {
  if (kind === "CONTENT") return 0;
  if (/^\[\d+\]$/.test(text)) return text.length - 2;
  // A character that takes two code units counts as one.
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, ".").length;
}

/** Finds the first token that takes a template over a limit, so that the parser never meets that token. */
export function firstExcess(tokens: Iterable<Token>, usage: Usage): { limit: Limit; line: number } | null {
  // The depth of the tree that the parser will build, in which each `else if` lies inside the one before.
  let depth = 0;
  const depthsOutsideBlocks: number[] = [];
  // The parts of a dotted name are a depth of their own.
  let dots = 0;
  let tags = 0;
  let tagLength = 0;
  for (const token of tokens) {
    const { kind, text, line } = token;
    if (text.startsWith("{{")) {
      tags++;
      tagLength = 0;
    }
    tagLength += lengthInTag(token);
    if (WORDS.has(kind)) usage.words++;
    if (BLOCK_STARTS.has(kind)) depthsOutsideBlocks.push(depth);
    if (BLOCK_STARTS.has(kind) || kind === "OPEN_INVERSE_CHAIN" || kind === "OPEN_SEXPR") depth++;
    if (kind === "OPEN_ENDBLOCK") depth = depthsOutsideBlocks.pop() ?? 0;
    if (kind === "CLOSE_SEXPR") depth--;
    if (kind === "SEP") dots++;
    else if (kind !== "ID") dots = 0;

    if (tags > HANDLEBARS_LIMITS.tags) return { limit: "tags", line };
    if (tagLength > HANDLEBARS_LIMITS.tagLength) return { limit: "tagLength", line };
    if (usage.words > HANDLEBARS_LIMITS.words) return { limit: "words", line };
    if (Math.max(depth, dots + 1) > HANDLEBARS_LIMITS.nesting) return { limit: "nesting", line };
  }
  return null;
}
