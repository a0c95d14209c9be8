import { isRecord } from "../../base/is_record.ts";
import { oneLine, paragraphs, shellQuote } from "../../base/text.ts";
import type { JsonSchema, ToolInfo } from "../../model/code/plugin_protocol.ts";
import { describeInput, partsOf } from "../../plugins/tool_input.ts";

/** What a field takes, such as `string`, `"a" | "b"` or `list of number`. */
function describeType(field: unknown, root: JsonSchema, namesItems = true): string {
  const names = partsOf(field, root).flatMap((part) => {
    const values = "const" in part ? [part.const] : part.enum;
    if (Array.isArray(values)) return values.map((value) => JSON.stringify(value));
    if (part.type === "array" && namesItems) return `list of ${describeType(part.items, root, false)}`;
    return [part.type ?? []].flat().map(String);
  });
  return [...new Set(names)].join(" | ") || "any";
}

/** A line for each field of an object, with its description on a line below. */
function describeFields(heading: string, schema: JsonSchema): string {
  const fields = new Map<string, string>();
  for (const { properties, required } of partsOf(schema, schema)) {
    for (const [key, field] of Object.entries(isRecord(properties) ? properties : {})) {
      const parts = partsOf(field, schema);
      const facts = [describeType(field, schema)];
      if ([required].flat().includes(key)) facts.push("required");
      const withDefault = parts.find((part) => "default" in part);
      if (withDefault) facts.push(`default ${JSON.stringify(withDefault.default)}`);
      const description = parts.find((part) => part.description)?.description;
      const below = description ? `\n      ${oneLine(String(description))}` : "";
      fields.set(key, `  ${oneLine(`${key}: ${facts.join(", ")}`)}${below}`);
    }
  }
  return fields.size ? [heading, ...fields.values()].join("\n") : "";
}

/** A tool's page of help: how to call the tool, what it does, and its fields. */
export function toolPage({ name, description, input, output, source }: ToolInfo): string {
  return paragraphs(
    oneLine(`Usage: slash tool call ${shellQuote(name)} ${describeInput(input)}`),
    description.trim(),
    describeFields("Input:", input),
    output ? describeFields("Output:", output) : "",
    `Source: ${oneLine(source)}`,
  );
}
