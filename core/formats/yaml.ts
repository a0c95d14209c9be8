import * as yaml from "js-yaml";
import { Failure, messageOf } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { SourceFile } from "../base/source.ts";
import type { Fields, KeyPath } from "./fields.ts";
import { yamlLiteral } from "./string_literal.ts";

/** A file within the size limit holds about this many values, so only aliases can make more. */
const MOST_VALUES = 2_000_000;

// `1.10` and `007` stay text, since a number would print otherwise than it was written.
const exactNumber = yaml.defineScalarTag("tag:yaml.org,2002:float", {
  implicit: true,
  resolve: (source) => /^-?\d/.test(source) && String(Number(source)) === source ? Number(source) : yaml.NOT_RESOLVED,
  identify: (value) => typeof value === "number",
});
const schema = yaml.FAILSAFE_SCHEMA.withTags(yaml.nullCoreTag, yaml.boolCoreTag, exactNumber, yaml.mergeTag);

function countValues(value: unknown, counted: Map<unknown, number>): number {
  if (typeof value !== "object" || value === null) return 1;
  if (!counted.has(value)) {
    counted.set(value, Infinity); // Met again before it is counted, it holds itself.
    counted.set(value, Object.values(value).reduce((sum: number, item) => sum + countValues(item, counted), 1));
  }
  return counted.get(value)!;
}

/** Parses YAML that starts at `offset` in a file. */
export function parseYaml(text: string, file: SourceFile, offset = 0): unknown {
  try {
    const documents = yaml.loadAll(text, { schema }).filter((document) => document !== null && document !== "");
    if (documents.length > 1) throw new Error("there is more than one document");
    if (text.includes("*") && countValues(documents[0], new Map()) > MOST_VALUES) {
      throw new Error(`its aliases expand past the limit of ${MOST_VALUES} values`);
    }
    return documents[0] ?? {};
  } catch (error) {
    const { reason, mark } = error instanceof yaml.YAMLException ? error : { reason: messageOf(error), mark: null };
    throw new Failure(`invalid YAML: ${reason}`, { file, offset: offset + (mark?.position ?? 0) });
  }
}

/** Where each key and list item starts, by its path as JSON. */
function indexOffsets(text: string): Map<string, number> {
  const offsets = new Map<string, number>();
  const open: { path: KeyPath; isMap: boolean; count: number; key: string }[] = [];
  for (const event of yaml.parseEvents(text, {})) {
    if (event.type === yaml.EVENT_ID.POP) open.pop();
    if (event.type === yaml.EVENT_ID.POP || event.type === yaml.EVENT_ID.DOCUMENT) continue;
    const start = "valueStart" in event ? event.valueStart : "start" in event ? event.start : event.anchorStart;
    const parent = open.at(-1);
    if (parent?.isMap && parent.count % 2 === 0 && "valueEnd" in event) parent.key = text.slice(start, event.valueEnd);
    const path = parent ? [...parent.path, parent.isMap ? parent.key : parent.count] : [];
    if (parent) parent.count++;
    if (!offsets.has(JSON.stringify(path))) {
      offsets.set(JSON.stringify(path), Math.max(0, start - Number(/["']/.test(text[start - 1] ?? ""))));
    }
    if ("start" in event) open.push({ path, isMap: event.type === yaml.EVENT_ID.MAPPING, count: 0, key: "" });
  }
  return offsets;
}

/** The top-level map of a YAML file; no fields if it holds something else. */
export function readYaml(original: SourceFile): Fields {
  // After a key, a no-break space pasted from a web page would silently become a part of that key.
  const file = { ...original, text: original.text.replace(/^( *(?:- )?[\w-]+:)\u00a0/gm, "$1 ") };
  const values = parseYaml(file.text, file);
  let offsets: Map<string, number> | undefined;
  const offsetOf = (path: KeyPath): number =>
    (offsets ??= indexOffsets(file.text)).get(JSON.stringify(path)) ?? (path.length && offsetOf(path.slice(0, -1)));
  const literalOf = (path: KeyPath, value: string) => yamlLiteral(file, offsetOf(path), value);
  return { file, values: isRecord(values) ? values : {}, offsetOf, literalOf };
}

export function printYaml(values: Readonly<Record<string, unknown>>): string {
  return yaml.dump(values, { lineWidth: -1 });
}
