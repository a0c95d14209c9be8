import type { OutputUnit } from "@cfworker/json-schema";
import type { JsonSchema } from "../../../core/model/code/plugin_protocol.ts";
import { copyAsJson } from "../user_values.ts";
import type { Schema, SchemaIssue } from "./schema.ts";

/** An error for one of these keywords only sums up other errors, which say more. */
const SUMMARY_KEYWORDS = new Set(["properties", "items", "prefixItems", "additionalProperties", "$ref", "allOf"]);
/** The keyword that the validator gives for a field that the schema does not allow. */
const UNKNOWN_FIELD = "false";

/** The validator reads patterns in Unicode mode, which refuses an escape such as `\_`. That becomes `\u{5f}`. */
function toUnicodePattern(pattern: string): string {
  return pattern.replace(/\\(.)/gsu, (escape, character: string) => {
    if (/[a-z\d]/i.test(character)) return escape;
    return `\\u{${character.codePointAt(0)!.toString(16)}}`;
  });
}

/** A reviver for `JSON.parse` that fits a schema to the validator. It drops `format`, which is only an annotation. */
function adaptKeyword(key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (key === "format") return undefined;
  return key === "pattern" ? toUnicodePattern(value) : value;
}

function toIssue({ instanceLocation, keyword, error }: OutputUnit): SchemaIssue {
  const path = instanceLocation.split("/").slice(1).map(decodeURIComponent);
  if (keyword === UNKNOWN_FIELD) return { path, message: "there is no such field" };
  return { path, message: error.replace(/^Instance /, "it ").replace(/\.$/, "") };
}

function issuesOf(errors: readonly OutputUnit[]): SchemaIssue[] {
  const wrongValues = errors.filter((error) => error.keyword !== UNKNOWN_FIELD);
  const wrongLocations = new Set(wrongValues.map((error) => error.instanceLocation));
  const isSummary = (error: OutputUnit) => SUMMARY_KEYWORDS.has(error.keyword) && error.keywordLocation !== "";
  // The validator also calls a known field unknown when its value is wrong.
  const isMistaken = (error: OutputUnit) =>
    error.keyword === UNKNOWN_FIELD && wrongLocations.has(error.instanceLocation);
  return errors.filter((error) => !isSummary(error) && !isMistaken(error)).map(toIssue);
}

/** Wraps a JSON Schema. The validator is loaded only when a value is checked. */
export function fromJsonSchema(schema: JsonSchema): Schema {
  return {
    describe: () => Promise.resolve(schema),
    async validate(value) {
      const { Validator } = await import("@cfworker/json-schema");
      const adapted = JSON.parse(JSON.stringify(schema), adaptKeyword);
      const stopAtFirstError = false;
      const { errors } = new Validator(adapted, "2020-12", stopAtFirstError).validate(copyAsJson(value));
      return errors.length > 0 ? { issues: issuesOf(errors) } : { value };
    },
  };
}
