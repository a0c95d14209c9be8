import type { JsonSchema } from "../../../core/model/plugin_protocol.ts";

const TYPES: Readonly<Record<string, string>> = {
  ZodString: "string",
  ZodNumber: "number",
  ZodBoolean: "boolean",
  ZodRecord: "object",
};

/** Zod 3 cannot describe itself. This says enough for a list and for `KEY=VALUE`; Zod itself does the checking. */
export function describeZod3(schema: unknown, depth = 0): JsonSchema {
  const { _def: definition = {}, description, shape } = Object(schema);
  const { typeName, innerType, schema: refined, type: item, values, value, options } = definition;
  const below = (inner: unknown) => depth < 16 ? describeZod3(inner, depth + 1) : {};
  const describe = (): JsonSchema => {
    if (innerType ?? refined) return below(innerType ?? refined);
    if (typeName === "ZodArray") return { type: "array", items: below(item) };
    if (typeName === "ZodEnum") return { type: "string", enum: values };
    if (typeName === "ZodLiteral") return { const: value };
    if (typeName === "ZodUnion") return { anyOf: options.map(below) };
    if (typeName !== "ZodObject") return { type: TYPES[typeName] };
    const fields = Object.entries(shape);
    const required = fields.filter(([, field]) => !/Optional|Default/.test(Object(field)._def?.typeName)).map(([key]) =>
      key
    );
    return {
      type: "object",
      properties: Object.fromEntries(fields.map(([key, field]) => [key, below(field)])),
      required,
    };
  };
  return { ...describe(), ...description && { description } };
}
