import { wrongCall } from "../failure.ts";
import { argumentsOf, lineOf, type Word } from "../template/arguments.ts";
import { type Placeholder, placeholdersOf, type Slot, type Template } from "../template/template.ts";
import type { Planning } from "./steps.ts";

export type Bound = Pick<Planning, "words" | "named">;

/** Splits the arguments as a template wants them, and sets those aside that it knows by name. */
export function bind(template: Template, call: Parameters<typeof argumentsOf>[0]): Bound {
  const required = new Map<string, boolean>();
  for (const { slot, unfilled } of placeholdersOf(template.nodes)) {
    if (slot.kind === "named") required.set(slot.name, unfilled === null);
  }
  const named = new Map<string, Word>();
  const words = argumentsOf(call, template.hasNames).words.filter((word) => {
    const name = word.piped ? "" : word.text.slice(0, Math.max(0, word.text.indexOf("=")));
    const text = word.text.slice(name.length + 1);
    if (required.has(name)) named.set(name, { text, typed: text, gap: "" });
    return !required.has(name);
  });

  const names = [...required].filter(([, isRequired]) => isRequired).map(([name]) => name);
  if (!names.length) return { words, named };
  const usage = `it takes ${names.map((name) => `${name}=…`).join(" ")}`;
  const stray = words.find(({ text, piped }) => piped || !/^[^=]+=/.test(text));
  if (stray) throw wrongCall(`"${stray.piped ? "-" : stray.text}" is not NAME=value; ${usage}`);
  const missing = names.filter((name) => !named.has(name));
  if (missing.length) throw wrongCall(`no value for ${missing.join(", ")}; ${usage}`);
  return { words: [], named };
}

/** The arguments that fill a slot. Only `$ARGUMENTS` keeps them as they were typed. */
export function wordsFor(slot: Slot, { words, named }: Bound): readonly Word[] {
  if (slot.kind === "all") return words;
  if (slot.kind === "value") return [{ text: slot.value, typed: slot.value, gap: "", piped: true }];
  if (slot.kind === "named") return named.has(slot.name) ? [named.get(slot.name)!] : [];
  return words.slice(slot.index, slot.rest ? undefined : slot.index + 1).map((word) => ({
    ...word,
    typed: word.text,
    gap: " ",
  }));
}

export function textFor({ slot, unfilled }: Placeholder, bound: Bound): string {
  const words = wordsFor(slot, bound);
  return words.length ? lineOf(words) : unfilled ?? "";
}
