/** As in Forge's Handlebars, where an empty list or map is false. */
export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** A value as Forge prints it. */
export function display(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(display).join(", ")}]`;
  return value === null ? "" : typeof value === "object" ? "[object]" : String(value);
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
}

/** The library passes its options last. */
export function operands(values: readonly unknown[]): readonly unknown[] {
  return values.slice(0, -1);
}

/** The helpers of Forge and of its Handlebars that the library lacks. */
export const HELPERS = {
  eq: same,
  ne: (a: unknown, b: unknown): boolean => !same(a, b),
  gt: (a: number, b: number): boolean => a > b,
  gte: (a: number, b: number): boolean => a >= b,
  lt: (a: number, b: number): boolean => a < b,
  lte: (a: number, b: number): boolean => a <= b,
  and: (...values: unknown[]): boolean => operands(values).every(isTruthy),
  or: (...values: unknown[]): boolean => operands(values).some(isTruthy),
  not: (value: unknown): boolean => !isTruthy(value),
  len: (value: unknown): number =>
    typeof value === "string" ? new TextEncoder().encode(value).length : Object.keys(value ?? {}).length,
  inc: (value: unknown): number => Number(value) + 1,
  contains: (items: unknown, item: unknown): boolean => Array.isArray(items) && items.some((each) => same(each, item)),
};
