import type { Asking } from "./questions.ts";

/** `flatMap` for a step that asks questions. The step gives a list of results, one result, or null for none. */
export function* collect<Item, Result>(
  items: Iterable<Item>,
  step: (item: Item) => Asking<Result | readonly Result[] | null>,
): Asking<Result[]> {
  const results: (Result | readonly Result[])[] = [];
  for (const item of items) results.push((yield* step(item)) ?? []);
  return results.flatMap((result) => result);
}

/** Makes a step that runs once for each key, and after that gives the same result again. */
export function memoized<Key, Result>(step: (key: Key) => Asking<Result>): (key: Key) => Asking<Result> {
  const results = new Map<Key, Result>();
  return function* (key) {
    if (!results.has(key)) results.set(key, yield* step(key));
    return results.get(key)!;
  };
}
