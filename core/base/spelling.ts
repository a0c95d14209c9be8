// One name can be written in several ways: in another letter case, and with `é` as one character or as two.

/** A text that is all ASCII has only one Unicode form. */
export function isAscii(text: string): boolean {
  return !/[\x80-\uffff]/.test(text);
}

/** Whether two texts differ at most in their Unicode form. Letter case counts. */
export function isSameText(a: string, b: string): boolean {
  return a === b || a.normalize() === b.normalize();
}

/** The same for all the names that a disk which ignores letter case and Unicode form takes for one. */
export function foldName(name: string): string {
  return name.normalize().toUpperCase().toLowerCase().normalize();
}

/** The name in another letter case, which is the name itself if none of its letters has a case. */
export function inOtherCase(name: string): string {
  // Disks agree about the case of ASCII letters, and not about that of all others.
  const swapped = name.replace(/[a-z]/i, (letter) => letter < "a" ? letter.toLowerCase() : letter.toUpperCase());
  if (swapped !== name) return swapped;
  return name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase();
}

/** Spellings with which to try a disk. If a name leads somewhere and none of these does, it is spelt as it was saved. */
export function otherSpellings(name: string): string[] {
  const spellings = new Set([inOtherCase(name), name.normalize("NFC"), name.normalize("NFD")]);
  spellings.delete(name);
  return [...spellings];
}

/** Which of a folder's names a disk takes this one for, given that the disk has found something under the name. */
export function closestSpelling(name: string, saved: readonly string[]): string {
  const folded = foldName(name);
  return saved.find((each) => isSameText(each, name)) ?? saved.find((each) => foldName(each) === folded) ?? name;
}
