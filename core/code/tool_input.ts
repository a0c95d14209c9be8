import { messageOf, wrongCall } from "../failure.ts";
import { isRecord } from "../formats/fields.ts";
import type { JsonSchema } from "./protocol.ts";

function wantsText(schema: unknown): boolean {
  if (!isRecord(schema)) return false;
  const choices = [schema.anyOf, schema.oneOf, schema.allOf].filter(Array.isArray).flat();
  const values = [schema.enum ?? [], schema.const].flat();
  return [schema.type].flat().includes("string") || choices.some(wantsText) ||
    (values.some((value) => typeof value === "string") && !values.some((value) => typeof value === "number"));
}

function valueFor(text: string, schema: unknown): unknown {
  try {
    return wantsText(schema) ? text : JSON.parse(text);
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
      throw wrongCall(`the input is not JSON: ${messageOf(error)}`);
    }
  }
  const properties = isRecord(schema.properties) ? schema.properties : {};
  const input = new Map<string, unknown>();
  for (const word of words) {
    const [, key, text] = /^([^=]+)=([^]*)$/.exec(word) ?? [];
    if (!key) throw wrongCall(`"${word}" is neither KEY=VALUE nor a JSON object`);
    if (input.has(key)) throw wrongCall(`"${key}" is given twice; write a list as JSON: ${key}='["a","b"]'`);
    input.set(key, valueFor(text!, Object.hasOwn(properties, key) ? properties[key] : schema.additionalProperties));
  }
  return Object.fromEntries(input);
}

/** A tool's fields for people: `path [depth]`. */
export function describeInput({ properties, required }: JsonSchema): string {
  return Object.keys(isRecord(properties) ? properties : {})
    .map((key) => [required].flat().includes(key) ? `${key}=` : `[${key}=]`).join(" ");
}
