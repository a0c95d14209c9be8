// The few forms of YAML that most front matter keeps to. A call that meets only these need not load the YAML library.

/** A block scalar with no blank line, whose lines are all indented alike. The groups are its signs and its indent. */
const EVEN_BLOCK = /([>|])(-?)\n( +)\S.*(?:\n\3\S.*)*/.source;
/** A scalar that starts with none of YAML's indicators, and has no colon or comment that could end it. */
const PLAIN_LINE = /[^?:,[\]{}#&*!|>'"%@`\s-](?!.*(?::\s| #)).*/.source;
/** A line in double quotes, with no escapes but the commonest, which mean the same in JSON. */
const AS_IN_JSON = /"[^"\\\n]*(?:\\["\\n][^"\\\n]*)*"/.source;
const QUOTED_LINE = `${AS_IN_JSON}|'[^'\\n]*'`;

const BLOCK_VALUE = new RegExp(`^ +${EVEN_BLOCK}\\n*$`);
const ESCAPED_VALUE = new RegExp(`^ +${AS_IN_JSON}\\n*$`);
const FLAG_VALUE = /^ +(?:true|false)\n*$/;
const PLAIN_FIELD = new RegExp(`[a-z][\\w-]*: +(?:${EVEN_BLOCK}|${PLAIN_LINE}|${QUOTED_LINE})\\n`, "gy");
/** Tabs, control characters, unusual line ends and all else that YAML may treat in a way of its own. */
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u2027\u2030-\ud7ff]/;

/** A flag, a text with escapes or an even block scalar, given all that follows its key's colon. Null for all else. */
export function commonValue(written: string): string | boolean | null {
  if (UNUSUAL_CHARACTER.test(written)) return null;
  if (FLAG_VALUE.test(written) || ESCAPED_VALUE.test(written)) return JSON.parse(written);
  const block = BLOCK_VALUE.exec(written);
  if (!block) return null;
  const [, style, stripsLineEnd, indent] = block;
  const lines = written.split("\n").slice(1).filter(Boolean).map((line) => line.slice(indent!.length));
  return lines.join(style === ">" ? " " : "\n") + (stripsLineEnd ? "" : "\n");
}

/** True only for a valid YAML map. False says nothing, and leaves the question to the library. */
export function isPlainlyValid(text: string): boolean {
  const fields = text.match(PLAIN_FIELD) ?? [];
  const keys = new Set(fields.map((field) => field.slice(0, field.indexOf(":"))));
  const isWholeText = fields.length > 0 && fields.join("").length === text.length;
  return isWholeText && keys.size === fields.length && !UNUSUAL_CHARACTER.test(text);
}
