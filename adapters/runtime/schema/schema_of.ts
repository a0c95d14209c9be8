import { isRecord } from "../../../core/base/is_record.ts";
import type { JsonSchema } from "../../../core/model/code/plugin_protocol.ts";
import { copyAsJson, type UserObject } from "../user_values.ts";
import { fromJsonSchema } from "./json_schema.ts";
import type { Schema, SchemaIssue, Validation } from "./schema.ts";
import { fromStandardSchema, type SchemaRole, standardSchemaOf } from "./standard_schema.ts";

const MISSING: Validation = { issues: [{ path: [], message: "it is required" }] };

type Field = readonly [key: string, schema: Schema];

/** Wraps what a tool gave as a schema: JSON Schema, a Zod or Effect schema, or nothing, which allows any object. */
export function schemaOf(definition: unknown, role: SchemaRole = "input"): Schema {
  const standard = standardSchemaOf(definition);
  if (standard) return fromStandardSchema(definition, standard, role);
  if (definition === undefined) return fromJsonSchema({ type: "object", properties: {} });
  if (!isRecord(definition)) throw new Error(`a tool's ${role} must be JSON Schema, or a Zod or Effect schema`);
  return fromJsonSchema(copyAsJson(definition));
}

function fieldSchemaOf(definition: unknown): Schema {
  const schema = schemaOf(definition);
  return {
    describe: schema.describe,
    validate(value) {
      if (value !== undefined) return schema.validate(value);
      // A library's schema knows whether its field may be left out. JSON Schema cannot say so of itself.
      if (standardSchemaOf(definition)) return schema.validate(value).catch(() => MISSING);
      return Promise.resolve(MISSING);
    },
  };
}

async function describeFields(fields: readonly Field[]): Promise<JsonSchema> {
  const properties: Record<string, JsonSchema> = {};
  const required: string[] = [];
  for (const [key, field] of fields) {
    properties[key] = await field.describe();
    const whenAbsent = await field.validate(undefined);
    if (whenAbsent.issues) required.push(key);
  }
  return required.length > 0 ? { type: "object", properties, required } : { type: "object", properties };
}

async function validateFields(fields: readonly Field[], input: unknown): Promise<Validation> {
  if (!isRecord(input)) return { issues: [{ path: [], message: "it must be an object" }] };
  const value = { ...input };
  const issues: SchemaIssue[] = [];
  for (const [key, field] of fields) {
    const result = await field.validate(input[key]);
    if (result.issues) issues.push(...result.issues.map((issue) => ({ ...issue, path: [key, ...issue.path] })));
    else if (result.value !== undefined) value[key] = result.value;
  }
  return issues.length > 0 ? { issues } : { value };
}

/**
 * Makes the schema of an object from a schema for each field, such as `{ word: z.string() }`. A field that is written
 * in JSON Schema is always required.
 */
export function schemaOfFields(definitions: UserObject): Schema {
  const fields = Object.entries(definitions).map(([key, definition]): Field => [key, fieldSchemaOf(definition)]);
  return {
    describe: () => describeFields(fields),
    validate: (input) => validateFields(fields, input),
  };
}
