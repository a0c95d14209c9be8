// Models often get the form of a tool's input slightly wrong. OpenCode mends what has only one reading, and so does this.
import { isRecord } from "../base/is_record.ts";
import type { JsonSchema } from "../model/code/plugin_protocol.ts";
import { parsedOrText, referenced } from "./tool_input.ts";

/** OpenCode mends nothing deeper. The limit also ends a schema that refers to itself. */
const DEEPEST = 6;
const COMBINATORS = ["allOf", "anyOf", "oneOf"];
/** With one of these keywords, a field's `type` alone does not say whether null is allowed. */
const QUALIFIERS = [...COMBINATORS, "enum", "const", "$ref", "nullable"];

/** Mends a value that lies one level further in. */
type MendInner = (value: unknown, schema: unknown) => unknown;

function hasType(value: unknown, type: unknown): boolean {
  if (type === "integer") return Number.isSafeInteger(value);
  if (type === "array") return Array.isArray(value);
  return type === "object" ? isRecord(value) : String(typeof value) === type;
}

function mendNumber(value: unknown, type: "number" | "integer"): unknown {
  if (typeof value !== "string" || !value.trim()) return value;
  const number = Number(value);
  return Number.isFinite(number) && hasType(number, type) ? number : value;
}

/** Whether a value is a model's way to say "nothing": a `null` or a `{}` that the field cannot take. */
function isPlaceholder(value: unknown, field: unknown): boolean {
  if (!isRecord(field) || typeof field.type !== "string" || QUALIFIERS.some((key) => key in field)) return false;
  if (value === null) return field.type !== "null";
  return isRecord(value) && !Object.keys(value).length && field.type !== "object";
}

function mendObject(value: unknown, schema: JsonSchema, mendInner: MendInner): unknown {
  const object = typeof value === "string" ? parsedOrText(value) : value;
  if (!isRecord(object)) return value;
  const declared = isRecord(schema.properties) ? schema.properties : {};
  const otherFields = schema.patternProperties ? undefined : schema.additionalProperties;
  // A schema that is combined with others may not know all of the object's fields.
  const mayDrop = !COMBINATORS.some((key) => key in schema);

  const fields = new Map<string, unknown>();
  for (const [key, given] of Object.entries(object)) {
    const isDeclared = Object.hasOwn(declared, key);
    const isOptional = ![schema.required].flat().includes(key);
    const isUnwanted = isDeclared ? isOptional && isPlaceholder(given, declared[key]) : otherFields === false;
    if (!mayDrop || !isUnwanted) fields.set(key, mendInner(given, isDeclared ? declared[key] : otherFields));
  }
  return Object.fromEntries(fields);
}

/** JSON text becomes the list that it spells, and a lone item becomes a list of one. */
function mendList(value: unknown, schema: JsonSchema, mendInner: MendInner): unknown {
  const list = typeof value === "string" ? parsedOrText(value) : value;
  const tuple = [schema.prefixItems, schema.items].find(Array.isArray);
  const otherItems = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
  if (Array.isArray(list)) return list.map((item, index) => mendInner(item, tuple?.[index] ?? otherItems));
  if (tuple || !isRecord(otherItems)) return value;
  const onlyItem = mendInner(value, otherItems);
  return hasType(onlyItem, otherItems.type) ? [onlyItem] : value;
}

/** The schemas of which a value must fit one, or null if the schema offers no such choice. */
function choicesOf(schema: JsonSchema): unknown[] | null {
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return schema.type ? null : [schema.anyOf, schema.oneOf].find(Array.isArray) ?? null;
}

function mend(value: unknown, schema: unknown, root: JsonSchema, depth: number): unknown {
  if (!isRecord(schema) || depth > DEEPEST) return value;
  const mendInner: MendInner = (inner, innerSchema) => mend(inner, innerSchema, root, depth + 1);
  if (schema.$ref) return mendInner(value, referenced(schema.$ref, root));

  const choices = choicesOf(schema)?.filter((choice) => !isRecord(choice) || choice.type !== "null");
  if (choices) return choices.length === 1 ? mendInner(value, choices[0]) : value;

  switch (schema.type) {
    case "number":
    case "integer":
      return mendNumber(value, schema.type);
    case "boolean":
      return value === "true" || value === "false" ? value === "true" : value;
    case "object":
      return mendObject(value, schema, mendInner);
    case "array":
      return mendList(value, schema, mendInner);
    default:
      return value;
  }
}

/**
 * A model's input for a tool, with its slips mended. Anything else that is wrong stays, for the schema to refuse.
 *
 * @example
 * const schema = { type: "object", properties: { count: { type: "number" }, note: { type: "string" } } };
 * mendInput({ count: "3", note: null }, schema); // { count: 3 }
 */
export function mendInput(input: unknown, schema: JsonSchema): unknown {
  return mend(input, schema, schema, 0);
}
