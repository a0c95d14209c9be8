import type { ZodType } from "zod";
import { isRecord } from "../../../core/base/is_record.ts";
import type { JsonSchema } from "../../../core/model/code/plugin_protocol.ts";
import { effect } from "../loader/imported_files.ts";
import { propertiesOf, type UserFunction } from "../user_values.ts";
import type { Schema, SchemaIssue } from "./schema.ts";

/** Whether a schema is for a tool's input or its output. A field with a default is optional only in the input. */
export type SchemaRole = "input" | "output";

interface StandardIssue {
  readonly message: string;
  /** Each item is a key, or an object with a `key`. */
  readonly path?: unknown[];
}

/** The part of the Standard Schema interface that is used here. Zod has it, among others. */
export interface StandardSchema {
  readonly validate: (value: unknown) => { value?: unknown; issues?: StandardIssue[] };
  readonly jsonSchema?: Record<SchemaRole, (options: object) => JsonSchema>;
}

/** The names of the converters differ between versions of Effect. */
interface EffectSchemaModule {
  readonly toStandardSchemaV1?: UserFunction;
  readonly standardSchemaV1?: UserFunction;
  readonly toStandardJSONSchemaV1?: UserFunction;
}

/** Effect's schemas take on the standard interface through the copy of the library that made them. */
function convertEffectSchema(schema: unknown): unknown {
  const converters: EffectSchemaModule = propertiesOf(effect.schemaModule);
  const toStandard = converters.toStandardSchemaV1 ?? converters.standardSchemaV1;
  const standard = toStandard?.(schema) ?? schema;
  return converters.toStandardJSONSchemaV1?.(standard) ?? standard;
}

/** The Standard Schema interface of a user's schema, if it has one. */
export function standardSchemaOf(definition: unknown): StandardSchema | undefined {
  const isEffectSchema = Boolean(propertiesOf(definition).ast);
  const schema = isEffectSchema ? convertEffectSchema(definition) : definition;
  return propertiesOf(schema)["~standard"] as StandardSchema | undefined;
}

async function toJsonSchema(definition: unknown, standard: StandardSchema, role: SchemaRole): Promise<JsonSchema> {
  if (standard.jsonSchema) {
    return standard.jsonSchema[role]({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } });
  }
  const isZod3 = Boolean(propertiesOf(propertiesOf(definition)._def).typeName);
  if (isZod3) {
    const { zodToJsonSchema } = await import("zod-to-json-schema");
    // A reference would point to the wrong place once this schema is a field of another.
    const schema: JsonSchema = zodToJsonSchema(definition as never, {
      $refStrategy: "none",
      removeAdditionalStrategy: "strict",
    });
    // The library describes an optional schema as a choice between nothing and the schema within.
    const { anyOf, ...rest } = schema;
    const [first, inner] = Array.isArray(anyOf) ? anyOf : [];
    return first?.not ? { ...inner, ...rest } : schema;
  }
  const { z } = await import("zod");
  return z.toJSONSchema(definition as ZodType, { io: role, unrepresentable: "any" });
}

function toIssue({ message, path = [] }: StandardIssue): SchemaIssue {
  return { message, path: path.map((segment) => String(isRecord(segment) ? segment.key : segment)) };
}

/** Wraps a schema of Zod, Effect or a similar library. One that cannot be put as JSON Schema is described as `{}`. */
export function fromStandardSchema(definition: unknown, standard: StandardSchema, role: SchemaRole): Schema {
  return {
    async describe() {
      const converted = await toJsonSchema(definition, standard, role).catch((): JsonSchema => ({}));
      const { $schema: _dialect, ...schema } = converted;
      return schema;
    },
    async validate(value) {
      const result = await standard.validate(value);
      return result.issues ? { issues: result.issues.map(toIssue) } : { value: result.value };
    },
  };
}
