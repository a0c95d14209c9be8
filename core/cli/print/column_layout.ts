/** Lays out words in rows, with as many columns of equal width as fit on the screen. */
export function layOutColumns(words: readonly string[], screenWidth: number): string {
  const columnWidth = Math.max(...words.map(({ length }) => length)) + 1;
  const perRow = Math.max(1, Math.floor(screenWidth / columnWidth));
  const rows: string[] = [];
  for (let start = 0; start < words.length; start += perRow) {
    const cells = words.slice(start, start + perRow).map((word) => word.padEnd(columnWidth));
    rows.push(cells.join("").trimEnd());
  }
  return rows.join("\n");
}
