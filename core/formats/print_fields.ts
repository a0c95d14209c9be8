import type { Asking } from "../base/questions.ts";
import { yaml } from "./libraries.ts";

/** Words of ASCII that YAML writes without quotes: they start with a letter, and have no colon or `#`. */
const PLAIN_WORDS = /^[a-z][\w ,.()'"/;!?-]*[\w.)!?]$/i;
/** The words that some release of YAML reads as a flag or as nothing. */
const RESERVED_WORD = /^(?:true|false|null|yes|no|on|off)$/i;

function isPlain(value: unknown): boolean {
  return typeof value === "string" && PLAIN_WORDS.test(value) && !RESERVED_WORD.test(value);
}

/** A map as lines of YAML. Most hold only a name and a plain sentence, and for those the library is not loaded. */
export function* printFields(values: Readonly<Record<string, unknown>>): Asking<string> {
  const pairs = Object.entries(values);
  if (!pairs.flat().every(isPlain)) return (yield* yaml()).printYaml(values);
  return pairs.map(([key, value]) => `${key}: ${value}\n`).join("");
}
