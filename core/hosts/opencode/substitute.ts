import { dirname, isAbsolute } from "node:path";
import { Failure } from "../../base/failure.ts";
import { isRecord } from "../../base/is_record.ts";
import { FILE_TOO_LARGE, LIMITS } from "../../base/limits.ts";
import { joinTexts, type LocatedText, sliceText, trimText, verbatimText } from "../../base/located_text.ts";
import { resolvePath } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import { child, type Fields, type KeyPath, locate, locatedField } from "../../formats/fields.ts";
import { readReferencedFile } from "../../workspace/read_source.ts";
import { requireTrust } from "../../workspace/trust.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** A file's path may itself have variables in it. */
const SUBSTITUTION = /\{env:([^{}\n]+)\}|\{file:((?:\{env:[^{}\n]+\}|[^{}\n]){1,4096})\}/g;

/** The start of a substitution. Unlike `hasSubstitution`, this also finds one that slash cannot read. */
export const OPENS_SUBSTITUTION = /\{(env|file):/;

interface Substituted extends LocatedText {
  /** The value of each `{env:…}` that was kept in the text, by its offset. */
  readonly variables: ReadonlyMap<number, string>;
}

/**
 * Resolves `{file:PATH}` and `{env:NAME}` in one field of a JSON file. A template has its variables `kept`, since their
 * values are data and must not be parsed with it.
 */
export function* substitute(
  fields: Fields,
  key: string,
  workspace: Workspace,
  mode: "kept" | "filled",
): Asking<Substituted> {
  const { trustScope, path: own } = fields.file;
  const variables = new Map<number, string>();

  function* variable(name: string): Asking<string> {
    if (trustScope.kind === "project") yield* requireTrust(workspace, trustScope.owner, [`read the variable ${name}`]);
    return workspace.env(name) ?? "";
  }

  function* contentOf(path: string, raw: string): Asking<LocatedText> {
    const file = yield* readReferencedFile(
      workspace,
      trustScope,
      resolvePath(isAbsolute(own) ? dirname(own) : workspace.cwd, path, workspace.home),
    );
    if (!file) throw new Failure(`${raw} names no file`, locate(fields, key));
    return trimText(verbatimText(file.text, file, 0));
  }

  function* resolve(written: LocatedText, keepsVariables: boolean): Asking<LocatedText> {
    const parts: LocatedText[] = [];
    let length = 0;
    const add = (part: LocatedText): void => {
      parts.push(part);
      length += part.text.length;
    };
    let from = 0;
    for (const { 0: raw, 1: name, index } of written.text.matchAll(SUBSTITUTION)) {
      add(sliceText(written, from, index));
      from = index + raw.length;
      if (!name) {
        const path = yield* resolve(sliceText(written, index + "{file:".length, from - 1), false);
        add(yield* contentOf(path.text.trim(), raw));
      } else if (keepsVariables) {
        variables.set(length, yield* variable(name));
        add(sliceText(written, index, from));
      } else {
        add({ text: yield* variable(name), locate: () => written.locate({ at: index, raw }) });
      }
      if (length > LIMITS.fileBytes) throw new Failure(`"${key}" ${FILE_TOO_LARGE}`, locate(fields, key));
    }
    return joinTexts([...parts, sliceText(written, from)]);
  }

  return { ...yield* resolve(locatedField(fields, key), mode === "kept"), variables };
}

export function hasSubstitution(text: string): boolean {
  return text.search(SUBSTITUTION) >= 0;
}

/** A copy of the `value` that lies at `path` in a JSON file, with every text in it resolved, however deep. */
export function* resolveValue(value: unknown, fields: Fields, path: KeyPath, workspace: Workspace): Asking<unknown> {
  if (typeof value === "string" && hasSubstitution(value)) {
    const key = String(path.at(-1));
    const alone: Fields = {
      file: fields.file,
      values: { [key]: value },
      offsetOf: () => fields.offsetOf(path),
      literalOf: () => fields.literalOf(path, value),
    };
    return (yield* substitute(alone, key, workspace, "filled")).text;
  }
  if (!Array.isArray(value) && !isRecord(value)) return value;
  const members = new Map<string | number, unknown>();
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    members.set(key, yield* resolveValue(member, fields, [...path, key], workspace));
  }
  return Array.isArray(value) ? [...members.values()] : Object.fromEntries(members);
}

/** The fields with only `keys` resolved: the others are often API keys, and none of slash's business. */
export function* resolveFields(fields: Fields, keys: readonly string[], workspace: Workspace): Asking<Fields> {
  const values = { ...fields.values };
  for (const key of keys) {
    const inner = key === "model" && child(fields, key);
    if (inner) values[key] = (yield* resolveFields(inner, ["providerID", "model", "variant"], workspace)).values;
    if (typeof values[key] === "string") values[key] = (yield* substitute(fields, key, workspace, "filled")).text;
  }
  return { ...fields, values };
}
