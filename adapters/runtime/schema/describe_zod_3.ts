import type { JsonSchema } from "../../../core/model/plugin_protocol.ts";
import { propertiesOf } from "../user_values.ts";

/** A schema may contain itself, so the description stops at this depth. */
const MAX_DEPTH = 16;

const SIMPLE_TYPES: Readonly<Record<string, string>> = {
  ZodString: "string",
  ZodNumber: "number",
  ZodBoolean: "boolean",
  ZodRecord: "object",
};

/** The part of a Zod 3 schema's `_def` that is read here. */
interface Zod3Definition {
  readonly typeName?: string;
  /** What an optional, a nullable or a default wraps. */
  readonly innerType?: unknown;
  /** What a refinement wraps. */
  readonly schema?: unknown;
  /** The schema of an array's items. */
  readonly type?: unknown;
  readonly values?: unknown;
  readonly value?: unknown;
  readonly options?: unknown[];
}

function definitionOf(schema: unknown): Zod3Definition {
  return propertiesOf(propertiesOf(schema)._def);
}

export function isZod3(schema: unknown): boolean {
  return Boolean(definitionOf(schema).typeName);
}

function isRequired(field: unknown): boolean {
  return !/Optional|Default/.test(definitionOf(field).typeName ?? "");
}

function describeType(schema: unknown, describeInner: (inner: unknown) => JsonSchema): JsonSchema {
  const definition = definitionOf(schema);
  const wrapped = definition.innerType ?? definition.schema;
  if (wrapped) return describeInner(wrapped);
  switch (definition.typeName) {
    case "ZodArray":
      return { type: "array", items: describeInner(definition.type) };
    case "ZodEnum":
      return { type: "string", enum: definition.values };
    case "ZodLiteral":
      return { const: definition.value };
    case "ZodUnion":
      return { anyOf: definition.options?.map(describeInner) };
    case "ZodObject": {
      const fields = Object.entries(propertiesOf(propertiesOf(schema).shape));
      return {
        type: "object",
        properties: Object.fromEntries(fields.map(([key, field]) => [key, describeInner(field)])),
        required: fields.filter(([, field]) => isRequired(field)).map(([key]) => key),
      };
    }
    default:
      return { type: SIMPLE_TYPES[definition.typeName ?? ""] };
  }
}

/**
 * Describes a schema of Zod 3, which cannot describe itself. The result says enough to list a tool and to read
 * `KEY=VALUE`. Values are still validated by Zod.
 */
export function describeZod3(schema: unknown, depth = 0): JsonSchema {
  const describeInner = (inner: unknown) => depth < MAX_DEPTH ? describeZod3(inner, depth + 1) : {};
  const type = describeType(schema, describeInner);
  const { description } = propertiesOf(schema);
  return description ? { ...type, description } : type;
}
