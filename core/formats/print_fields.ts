import type { Asking } from "../base/questions.ts";
import { yaml } from "./libraries.ts";

/** Words of ASCII that YAML writes without quotes: they start with a letter, and have no colon or `#`. */
const PLAIN_WORDS = /^[a-z][\w ,.()'"/;!?-]*[\w.)!?]$/i;
/** The words that some release of YAML reads as a flag or as nothing. */
const RESERVED_WORD = /^(?:true|false|null|yes|no|on|off)$/i;
/** A hint such as `[file] [focus]`, which YAML writes in single quotes. */
const BRACKETED_WORDS = /^\[[\w <>[\]|.,-]*\]$/;

/** A value as YAML writes it. Null for any that only the library can be trusted with. */
function printCommon(value: unknown): string | null {
  if (typeof value !== "string") return null;
  if (BRACKETED_WORDS.test(value)) return `'${value}'`;
  return PLAIN_WORDS.test(value) && !RESERVED_WORD.test(value) ? value : null;
}

/** A map as lines of YAML. Most hold only a name, a sentence and a hint, and for those the library is not loaded. */
export function* printFields(values: Readonly<Record<string, unknown>>): Asking<string> {
  const pairs = Object.entries(values).map((pair) => pair.map(printCommon));
  if (pairs.flat().includes(null)) return (yield* yaml()).printYaml(values);
  return pairs.map(([key, value]) => `${key}: ${value}\n`).join("");
}
