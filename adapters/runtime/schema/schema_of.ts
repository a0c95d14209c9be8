import { isRecord } from "../../../core/base/is_record.ts";
import { copyAsJson } from "../user_values.ts";
import { fromJsonSchema } from "./json_schema.ts";
import type { Schema } from "./schema.ts";
import { fromStandardSchema, type SchemaRole, standardSchemaOf } from "./standard_schema.ts";

/** Wraps what a tool gave as a schema: JSON Schema, a Zod or Effect schema, or nothing, which allows any object. */
export function schemaOf(definition: unknown, role: SchemaRole = "input"): Schema {
  const standard = standardSchemaOf(definition);
  if (standard) return fromStandardSchema(definition, standard, role);
  if (definition === undefined) return fromJsonSchema({ type: "object", properties: {} });
  if (!isRecord(definition)) throw new Error(`a tool's ${role} must be JSON Schema, or a Zod or Effect schema`);
  return fromJsonSchema(copyAsJson(definition));
}
