import { dirname, isAbsolute } from "node:path";
import { type Asking, permit } from "../../ask.ts";
import { Failure } from "../../failure.ts";
import { child, type Fields, locate } from "../../formats/fields.ts";
import { readNamed } from "../../guard.ts";
import { FILE_TOO_LARGE, LIMITS } from "../../limits.ts";
import { resolvePath } from "../../paths.ts";
import type { World } from "../../world.ts";

/** A file's path may itself have variables in it. */
const SUBSTITUTION = /\{env:([^{}\n]+)\}|\{file:((?:\{env:[^{}\n]+\}|[^{}\n]){1,4096})\}/g;

export interface Substituted {
  readonly text: string;
  /** The value of each `{env:…}` that was kept in the text, by its offset. */
  readonly variables: ReadonlyMap<number, string>;
}

/**
 * Resolves `{file:PATH}` and `{env:NAME}` in one field of a JSON file. A template has its variables `kept`, since their
 * values are data and must not be parsed with it.
 */
export function* substitute(fields: Fields, key: string, world: World, mode: "kept" | "filled"): Asking<Substituted> {
  const { ground, path: own } = fields.file;
  const variables = new Map<number, string>();

  function* variable(name: string): Asking<string> {
    if (ground.scope === "project") yield* permit(ground.owner, [`read the variable ${name}`]);
    return world.env(name) ?? "";
  }

  function* contentOf(path: string): Asking<string> {
    const file = yield* readNamed(
      world,
      ground,
      resolvePath(isAbsolute(own) ? dirname(own) : world.cwd, path, world.home),
    );
    if (!file) throw new Failure(`{file:${path}} names no file`, locate(fields, key));
    return file.text.trim();
  }

  function* resolve(written: string, keep: boolean): Asking<string> {
    let [text, from] = ["", 0];
    for (const { 0: raw, 1: name, 2: path, index } of written.matchAll(SUBSTITUTION)) {
      text += written.slice(from, index);
      from = index + raw.length;
      const value = name ? yield* variable(name) : yield* contentOf((yield* resolve(path!, false)).trim());
      if (name && keep) variables.set(text.length, value);
      text += name && keep ? raw : value;
      if (text.length > LIMITS.fileBytes) throw new Failure(`"${key}" ${FILE_TOO_LARGE}`, locate(fields, key));
    }
    return text + written.slice(from);
  }

  return { text: yield* resolve(String(fields.values[key]), mode === "kept"), variables };
}

/** The fields with only `keys` resolved: the others are often API keys, and none of slash's business. */
export function* resolveFields(fields: Fields, keys: readonly string[], world: World): Asking<Fields> {
  const values = { ...fields.values };
  for (const key of keys) {
    const inner = key === "model" && child(fields, key);
    if (inner) values[key] = (yield* resolveFields(inner, ["providerID", "model", "variant"], world)).values;
    if (typeof values[key] === "string") values[key] = (yield* substitute(fields, key, world, "filled")).text;
  }
  return { ...fields, values };
}
