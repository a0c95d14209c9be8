import { isRecord } from "../../../core/base/is_record.ts";
import type { JsonSchema } from "../../../core/model/plugin_protocol.ts";
import { loadedModule } from "./loader.ts";
import { describeZod3 } from "./zod_3.ts";

/** A value that passed, with its defaults filled in, or what is wrong with it, each fault with its field. */
export type Checked = { readonly value: unknown; readonly faults?: never } | { readonly faults: readonly Fault[] };

interface Fault {
  readonly path: readonly string[];
  readonly message: string;
}

export interface Schema {
  readonly describe: () => Promise<JsonSchema>;
  readonly check: (value: unknown) => Promise<Checked>;
}

/** The part of the Standard Schema interface that is used here. Zod has it, among others. */
interface Standard {
  readonly vendor: string;
  readonly validate: (value: unknown) => { value?: unknown; issues?: { message: string; path?: unknown[] }[] };
  readonly jsonSchema?: Record<"input" | "output", (options: object) => JsonSchema>;
}

function standardOf(written: unknown): Standard | undefined {
  const effect = Object(written).ast ? Object(loadedModule(/[\\/]effect[\\/]dist[\\/](\w+[\\/])?Schema\.js$/)) : {};
  // Effect's schemas take on the interface by way of the library that made them.
  const checking = (effect.toStandardSchemaV1 ?? effect.standardSchemaV1)?.(written) ?? written;
  return Object(effect.toStandardJSONSchemaV1?.(checking) ?? checking)["~standard"];
}

function fromStandard(written: unknown, standard: Standard, io: "input" | "output"): Schema {
  async function convert(): Promise<JsonSchema> {
    if (standard.jsonSchema) {
      return standard.jsonSchema[io]({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } });
    }
    if (Object(written)._def?.typeName) return describeZod3(written);
    const { z } = await import("zod");
    return z.toJSONSchema(written as Parameters<typeof z.globalRegistry.get>[0], { io, unrepresentable: "any" });
  }
  return {
    async describe() {
      const { $schema: _, ...schema } = await convert().catch((): JsonSchema => ({}));
      return schema;
    },
    async check(value) {
      const { issues, value: filled } = await standard.validate(value);
      const pathOf = (path: unknown[] = []) => path.map((key) => String(isRecord(key) ? key.key : key));
      return issues
        ? { faults: issues.map(({ message, path }) => ({ message, path: pathOf(path) })) }
        : { value: filled };
    },
  };
}

/** A `format` is only a note, and a pattern may escape more than the validator's Unicode mode allows. */
function asValidatorTakesIt(key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  const asCode = (escape: string, mark: string) =>
    /[a-z\d]/i.test(mark) ? escape : `\\u{${mark.codePointAt(0)!.toString(16)}}`;
  return key === "format" ? undefined : key === "pattern" ? value.replace(/\\(.)/gsu, asCode) : value;
}

function fromJson(schema: JsonSchema): Schema {
  return {
    describe: () => Promise.resolve(schema),
    async check(value) {
      const { Validator } = await import("@cfworker/json-schema");
      const { errors } = new Validator(JSON.parse(JSON.stringify(schema), asValidatorTakesIt), "2020-12", false)
        .validate(
          JSON.parse(JSON.stringify(value ?? null)),
        );
      const hasDetail = ({ keywordLocation, keyword }: (typeof errors)[number]) =>
        /^(properties|items|prefixItems|additionalProperties|\$ref|allOf)$/.test(keyword) && keywordLocation !== "";
      const failing = new Set(
        errors.filter(({ keyword }) => keyword !== "false").map((error) => error.instanceLocation),
      );
      // The library also calls a known field unknown when its value is wrong.
      const faults = errors.filter((error) =>
        !hasDetail(error) && !(error.keyword === "false" && failing.has(error.instanceLocation))
      )
        .map(({ instanceLocation, keyword, error }) => ({
          path: instanceLocation.split("/").slice(1).map(decodeURIComponent),
          message: keyword === "false"
            ? "there is no such field"
            : error.replace(/^Instance /, "it ").replace(/\.$/, ""),
        }));
      return errors.length ? { faults } : { value };
    },
  };
}

/** JSON Schema, or a Zod or Effect schema. */
export function schemaOf(written: unknown, io: "input" | "output" = "input"): Schema {
  const standard = standardOf(written);
  if (standard) return fromStandard(written, standard, io);
  if (written !== undefined && !isRecord(written)) {
    throw new Error(`a tool's ${io} must be JSON Schema, or a Zod or Effect schema`);
  }
  return fromJson(JSON.parse(JSON.stringify(written ?? { type: "object", properties: {} })));
}

/** An object's schema from that of each field. One in JSON Schema is required. */
export function schemaOfFields(written: Record<string, unknown>): Schema {
  const fields = Object.entries(written).map(([key, field]) => {
    const schema = schemaOf(field);
    const missing: Checked = { faults: [{ path: [], message: "it is required" }] };
    const check = (value: unknown) =>
      value !== undefined
        ? schema.check(value)
        : standardOf(field)
        ? schema.check(value).catch(() => missing)
        : missing;
    return { key, describe: schema.describe, check };
  });
  return {
    async describe() {
      const [properties, required]: [Record<string, JsonSchema>, string[]] = [{}, []];
      for (const { key, describe, check } of fields) {
        properties[key] = await describe();
        if ((await check(undefined)).faults) required.push(key);
      }
      return { type: "object", properties, ...required.length > 0 && { required } };
    },
    async check(input) {
      if (!isRecord(input)) return { faults: [{ path: [], message: "it must be an object" }] };
      const [value, faults]: [Record<string, unknown>, Fault[]] = [{ ...input }, []];
      for (const { key, check } of fields) {
        const checked = await check(input[key]);
        if (checked.faults) faults.push(...checked.faults.map((fault) => ({ ...fault, path: [key, ...fault.path] })));
        else if (checked.value !== undefined) value[key] = checked.value;
      }
      return faults.length ? { faults } : { value };
    },
  };
}

export function describeFaults(faults: readonly Fault[]): string {
  return faults.slice(0, 10).map(({ path, message }) => path.length ? `${path.join(".")}: ${message}` : message).join(
    "; ",
  );
}
