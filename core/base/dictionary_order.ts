/** The characters that most file names are made of, in the order of a dictionary. */
const COMMON_CHARACTERS = "_-./0123456789abcdefghijklmnopqrstuvwxyz";

/**
 * Orders texts as an English dictionary does. The runtime takes several milliseconds to load its tables for that, so it
 * is not asked if the first characters that differ are common ones.
 */
export function compareAsDictionary(a: string, b: string): number {
  const index = a.split("").findIndex((character, position) => character !== b[position]);
  const rankIn = (text: string) => COMMON_CHARACTERS.indexOf(text[index] ?? "?");
  const isCommon = rankIn(a) >= 0 && rankIn(b) >= 0;
  return isCommon ? rankIn(a) - rankIn(b) : a.localeCompare(b, "en");
}
