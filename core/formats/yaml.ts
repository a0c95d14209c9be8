import * as yaml from "js-yaml";
import { messageOf } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { SourceFile } from "../base/source.ts";
import type { Fields, KeyPath } from "./fields.ts";
import { yamlLiteral } from "./string_literal.ts";
import { syntaxFailure } from "./syntax_failure.ts";

/** A file within the size limit holds about this many values, so only aliases can make more. */
const MOST_VALUES = 2_000_000;

/** A key at the start of a line, and a no-break space after its colon. */
const KEY_BEFORE_NO_BREAK_SPACE = /^( *(?:- )?[\w-]+:)\u00a0/gm;

/** Whether a scalar is a number that prints as it was written. `1.10` and `007` are not, so they stay text. */
function isExactNumber(source: string): boolean {
  return /^-?\d/.test(source) && String(Number(source)) === source;
}

const exactNumber = yaml.defineScalarTag("tag:yaml.org,2002:float", {
  implicit: true,
  resolve: (source) => isExactNumber(source) ? Number(source) : yaml.NOT_RESOLVED,
  identify: (value) => typeof value === "number",
});
const schema = yaml.FAILSAFE_SCHEMA.withTags(yaml.nullCoreTag, yaml.boolCoreTag, exactNumber, yaml.mergeTag);

/** How many values there would be if every alias were written out. `counts` remembers the maps and lists seen. */
function countValues(value: unknown, counts: Map<unknown, number>): number {
  if (typeof value !== "object" || value === null) return 1;
  const known = counts.get(value);
  if (known !== undefined) return known;
  // A value that is met again while it is being counted contains itself, and so has no end.
  counts.set(value, Infinity);
  let count = 1;
  for (const item of Object.values(value)) count += countValues(item, counts);
  counts.set(value, count);
  return count;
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
    throw syntaxFailure("YAML", reason, file, offset + (mark?.position ?? 0));
  }
}

/** A map or list whose end the parser has not reached yet. */
interface OpenCollection {
  readonly path: KeyPath;
  readonly isMap: boolean;
  /** How many nodes it has had so far. In a map, keys and values take turns. */
  nodeCount: number;
  latestKey: string;
}

/** The parser's event for the start of a map or list, for a scalar, or for an alias. */
type NodeEvent = { start: number } | { valueStart: number; valueEnd: number } | { anchorStart: number };

function startOfNode(event: NodeEvent): number {
  if ("valueStart" in event) return event.valueStart;
  return "start" in event ? event.start : event.anchorStart;
}

/** Counts a node in the collection that holds the node, and returns the node's path. */
function addNode(parent: OpenCollection, event: NodeEvent, text: string): KeyPath {
  const index = parent.nodeCount;
  parent.nodeCount++;
  if (!parent.isMap) return [...parent.path, index];
  const isKey = index % 2 === 0;
  if (isKey && "valueEnd" in event) parent.latestKey = text.slice(event.valueStart, event.valueEnd);
  return [...parent.path, parent.latestKey];
}

/** Where each key and list item of a YAML text starts, by its path as JSON. */
function findKeyOffsets(text: string): Map<string, number> {
  const offsets = new Map<string, number>();
  const open: OpenCollection[] = [];
  for (const event of yaml.parseEvents(text, {})) {
    if (event.type === yaml.EVENT_ID.POP) open.pop();
    if (event.type === yaml.EVENT_ID.POP || event.type === yaml.EVENT_ID.DOCUMENT) continue;
    const parent = open.at(-1);
    const path = parent ? addNode(parent, event, text) : [];
    if ("start" in event) open.push({ path, isMap: event.type === yaml.EVENT_ID.MAPPING, nodeCount: 0, latestKey: "" });
    // A key and its value have the same path. The key comes first, and its offset is the one that is kept.
    const id = JSON.stringify(path);
    if (offsets.has(id)) continue;
    const start = startOfNode(event);
    const isQuoted = /["']/.test(text[start - 1] ?? "");
    offsets.set(id, Math.max(0, isQuoted ? start - 1 : start));
  }
  return offsets;
}

/** Reads the top-level map of a YAML file. There are no fields if the file holds something else. */
export function readYaml(original: SourceFile): Fields {
  // After a key, a no-break space pasted from a web page would silently become a part of that key.
  const file = { ...original, text: original.text.replace(KEY_BEFORE_NO_BREAK_SPACE, "$1 ") };
  const values = parseYaml(file.text, file);
  let offsets: Map<string, number> | undefined;
  // For a key that is not written, the nearest one above stands in.
  const offsetOf = (path: KeyPath): number => {
    offsets ??= findKeyOffsets(file.text);
    return offsets.get(JSON.stringify(path)) ?? (path.length ? offsetOf(path.slice(0, -1)) : 0);
  };
  const literalOf = (path: KeyPath, value: string) => yamlLiteral(file, offsetOf(path), value);
  return { file, values: isRecord(values) ? values : {}, offsetOf, literalOf };
}

/** Prints a map as YAML, without folding long lines. */
export function printYaml(values: Readonly<Record<string, unknown>>): string {
  return yaml.dump(values, { lineWidth: -1 });
}

/** What a reader that forgives nothing makes of a text. It is undefined if the text is not valid YAML. */
export function parseStrictly(text: string): unknown {
  try {
    return yaml.load(text);
  } catch {
    return undefined;
  }
}

/** Reads YAML with the library's defaults, for a file that users' code imports. */
export const loadYaml = yaml.load;
