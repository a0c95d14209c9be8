import { messageOf, usageError } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { JsonSchema } from "../model/plugin_protocol.ts";

/** A schema and every one that it is made of, by `$ref`, `allOf` and the like. */
function partsOf(schema: unknown, root: JsonSchema): JsonSchema[] {
  const parts = new Set([schema].filter(isRecord));
  for (const { $ref, anyOf, oneOf, allOf } of parts) {
    const target = typeof $ref === "string"
      ? $ref.split("/").slice(1).reduce((within: unknown, key) => Object(within)[key], root)
      : null;
    for (const part of [target, anyOf, oneOf, allOf].flat().filter(isRecord)) parts.add(part);
  }
  return [...parts];
}

function wantsText(key: string, root: JsonSchema): boolean {
  const objects = partsOf(root, root);
  const own = objects.map(({ properties }) => Object(properties)[key]).filter(isRecord);
  const parts = (own.length ? own : objects.map((object) => object.additionalProperties)).flatMap((field) =>
    partsOf(field, root)
  );
  return parts.some((part) =>
    [part.type].flat().includes("string") ||
    [part.enum ?? part.const].flat().every((value) => typeof value === "string")
  );
}

function parsedOrText(text: string): unknown {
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

/** A tool's fields for people: `path [depth]`. */
export function describeInput({ properties, required }: JsonSchema): string {
  return Object.keys(isRecord(properties) ? properties : {})
    .map((key) => [required].flat().includes(key) ? `${key}=` : `[${key}=]`).join(" ");
}
