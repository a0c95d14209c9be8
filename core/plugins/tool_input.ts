import { messageOf, usageError } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { JsonSchema } from "../model/code/plugin_protocol.ts";

/** What a reference such as `#/$defs/name` points to. */
export function referenced(reference: unknown, root: JsonSchema): unknown {
  if (typeof reference !== "string") return null;
  let target: unknown = root;
  for (const key of reference.split("/").slice(1)) {
    target = typeof target === "object" && target !== null ? Reflect.get(target, key) : null;
  }
  return target;
}

/** A schema and every one that it is made of, by `$ref`, `allOf` and the like. */
export function partsOf(schema: unknown, root: JsonSchema): JsonSchema[] {
  const parts = new Set([schema].filter(isRecord));
  // The set grows while it is read, and so ends even where schemas refer to each other.
  for (const { $ref, anyOf, oneOf, allOf } of parts) {
    for (const part of [referenced($ref, root), anyOf, oneOf, allOf].flat().filter(isRecord)) parts.add(part);
  }
  return [...parts];
}

function allowsText(schema: JsonSchema): boolean {
  const choices = [schema.enum ?? schema.const].flat();
  return [schema.type].flat().includes("string") || choices.every((value) => typeof value === "string");
}

/** Whether a field takes text, so that `id=007` is not read as a number. */
function wantsText(key: string, root: JsonSchema): boolean {
  const objects = partsOf(root, root);
  const declared = objects.map(({ properties }) => isRecord(properties) ? properties[key] : null).filter(isRecord);
  const fields = declared.length ? declared : objects.map((object) => object.additionalProperties);
  return fields.flatMap((field) => partsOf(field, root)).some(allowsText);
}

/** The value that a text stands for as JSON, or the text itself if it is not JSON. */
export function parsedOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A tool's input from the command line: one JSON object, or `KEY=VALUE` words typed by the schema. */
export function parseToolInput(words: readonly string[], schema: JsonSchema): unknown {
  if (words.length === 1 && /^\s*[{[]/.test(words[0]!)) {
    try {
      return JSON.parse(words[0]!);
    } catch (error) {
      throw usageError(`the input is not JSON: ${messageOf(error)}`);
    }
  }
  const input = new Map<string, unknown>();
  for (const word of words) {
    const [, key, text] = /^([^=]+)=([^]*)$/.exec(word) ?? [];
    if (!key) throw usageError(`"${word}" is neither KEY=VALUE nor a JSON object`);
    if (input.has(key)) throw usageError(`"${key}" is given twice; write a list as JSON: ${key}='["a","b"]'`);
    input.set(key, wantsText(key, schema) ? text : parsedOrText(text!));
  }
  return Object.fromEntries(input);
}

/** A tool's fields as a usage line has them: `path= [depth=]`. */
export function describeInput({ properties, required }: JsonSchema): string {
  return Object.keys(isRecord(properties) ? properties : {})
    .map((key) => [required].flat().includes(key) ? `${key}=` : `[${key}=]`).join(" ");
}
