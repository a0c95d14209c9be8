/** Whether a value counts as true in a condition. As in Forge's Handlebars, an empty list or map is false. */
export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** A value as Forge prints it. */
export function display(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(display).join(", ")}]`;
  if (value === null) return "";
  return typeof value === "object" ? "[object]" : String(value);
}

/** The number of bytes in a text, or of items in a list or map. */
function lengthOf(value: unknown): number {
  return typeof value === "string" ? new TextEncoder().encode(value).length : Object.keys(value ?? {}).length;
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
}

/** The values that a template gave to a helper, without the options that the library passes after them. */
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
  len: lengthOf,
  inc: (value: unknown): number => Number(value) + 1,
  contains: (items: unknown, item: unknown): boolean => Array.isArray(items) && items.some((each) => same(each, item)),
};
