// Chinese and Japanese put no space round a path or a command, and Korean joins its particles to the word before.
// The ranges are written out because Unicode's own classes take 2 ms to load.

const HAN_AND_KANA = "\u2e80-\u2fdf\u3005-\u3007\u3040-\u312f\u31a0-\u31ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f" +
  "\u{20000}-\u{3ffff}";
const HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff";
/** Full-width punctuation and symbols, without the full-width letters and digits. */
const MARKS =
  "\u3001-\u303f\u3200-\u33ff\ufe10-\ufe1f\ufe30-\ufe6f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65";
/** Thai, Lao, Tibetan, Burmese and Khmer. */
const OTHER_UNSPACED = "\u0e00-\u109f\u1780-\u17ff";

const EAST_ASIAN = `[${HAN_AND_KANA}${HANGUL}${MARKS}]`;
const STARTS_EAST_ASIAN = new RegExp(`^${EAST_ASIAN}`, "u");
/** Chinese writes its dash and its ellipsis as two of the Western ones. */
const ENDS_EAST_ASIAN = new RegExp(`(?:${EAST_ASIAN}|——|……)$`, "u");
const ENDS_UNSPACED = new RegExp(`[${HAN_AND_KANA}${OTHER_UNSPACED}]$`, "u");

/** The text that holds the character before an offset. One character may take two code units. */
export function textBefore(text: string, at: number): string {
  return text.slice(Math.max(0, at - 2), at);
}

/** Whether a letter or mark of Chinese, Japanese or Korean starts at this offset. */
export function isEastAsianAt(text: string, at: number): boolean {
  return text.charCodeAt(at) > 0xff && STARTS_EAST_ASIAN.test(text.slice(at, at + 2));
}

/** Whether a letter or mark of Chinese, Japanese or Korean ends at this offset. */
export function followsEastAsian(text: string, at: number): boolean {
  return ENDS_EAST_ASIAN.test(textBefore(text, at));
}

/** Whether the character before this offset is of a script that writes no spaces between words. Korean writes them. */
export function followsUnspacedScript(text: string, at: number): boolean {
  return ENDS_UNSPACED.test(textBefore(text, at));
}
