// Finds each fault in the YAML of front matter, and which hosts get past it.
import { asFailure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { Asking } from "../base/questions.ts";
import type { Location, SourceFile } from "../base/source.ts";
import { type Header, type RawField, splitFields } from "../formats/front_matter.ts";
import { yaml } from "../formats/libraries.ts";
import type { Violation } from "../model/finding.ts";
import type { YamlTolerance } from "../model/native_behaviour.ts";
import { hasOpenQuote, quoteValue } from "./quote_value.ts";
import type { DefinitionContext } from "./rule.ts";
import type { Viewer } from "./viewers.ts";

export interface YamlFault extends Omit<Violation, "message"> {
  readonly reason: string;
  readonly isOpenQuote: boolean;
  /** The hosts that mend it, by their tolerance. */
  readonly forgivenBy: readonly YamlTolerance[];
}

interface ParseError {
  readonly at: Location;
  readonly reason: string;
}

/** Parses a part of the front matter, and returns what is wrong with it. */
type FindError = (text: string, offset: number) => ParseError | null;

/** For each tolerance, the lines whose values a host puts in quotes. The first group is what precedes the value. */
const MENDED_LINES: readonly [YamlTolerance, RegExp][] = [
  ["forgives colons", /^([a-z_]\w*:[ \t]+)(?=[^"'\s]).*:.*/gim],
  ["forgives colons and brackets", /^([^:\n]+:[ \t]+)(?=[^"'|>\s])(?:[[{@`]|.*:[ \t]).*/gm],
  ["forgives one-line values", /^([\w-]+:[ \t]+)\S.*/gm],
];

/** Two rules ask about each header, and it is parsed for the first only. */
const faultsByHeader = new WeakMap<Header, readonly YamlFault[]>();

function* errorFinder(file: SourceFile): Asking<FindError> {
  const { parseYaml } = yield* yaml();
  return (text, offset) => {
    try {
      if (isRecord(parseYaml(text, file, offset))) return null;
      return { at: { file, offset }, reason: 'it is not of the form "key: value"' };
    } catch (error) {
      const { at = { file, offset }, reason } = asFailure(error);
      return { at, reason: reason.replace(/^invalid YAML: /, "") };
    }
  };
}

function faultInField(file: SourceFile, field: RawField, text: string, findError: FindError): YamlFault | null {
  const error = findError(text, field.offset);
  if (!error) return null;
  const isOpenQuote = hasOpenQuote(field);
  const mending = MENDED_LINES.filter(([, line]) => !findError(text.replace(line, "$1x"), field.offset));
  const common = { isOpenQuote, forgivenBy: mending.map(([tolerance]) => tolerance), edits: quoteValue(file, field) };
  if (!isOpenQuote) return { ...common, ...error, fix: `put the value of "${field.key}" in quotes, if it is text` };
  const at = { file, offset: field.valueOffset + field.value.search(/["']/), length: 1 };
  return { ...common, at, reason: "this quote never closes", fix: "close the quote" };
}

/** Parses each key on its own, so that one fault does not hide the next, and then the keys together. */
function findFaults(file: SourceFile, header: Header, findError: FindError): YamlFault[] {
  if (!findError(header.text, header.offset)) return [];
  const { all } = splitFields(header);
  const end = header.offset + header.text.length;
  const hasAnchors = /:[ \t]+&\w/.test(header.text);
  const faults: YamlFault[] = [];
  let mended = file.text.slice(header.offset, all[0]?.offset ?? end);
  for (const [index, field] of all.entries()) {
    const text = file.text.slice(field.offset, all[index + 1]?.offset ?? end);
    const fault = faultInField(file, field, text.trimEnd(), findError);
    // An alias has its anchor under another key, so it fails when it is parsed alone.
    const isReal = fault !== null && !(hasAnchors && fault.reason.includes("alias"));
    if (isReal) faults.push(fault);
    mended += isReal ? withoutValue(text, field) : text;
  }
  const rest = findError(mended, header.offset);
  const fix = 'write each key once, as "key: value"';
  return rest ? [...faults, { ...rest, fix, isOpenQuote: false, forgivenBy: [] }] : faults;
}

/** The text of a field with spaces in place of its value, so that later offsets still hold. */
function withoutValue(text: string, { offset, valueOffset }: RawField): string {
  const keyLength = valueOffset - offset;
  return text.slice(0, keyLength) + text.slice(keyLength).replace(/[^\n]/g, " ");
}

/** Everything in a command's front matter that strict YAML rejects. */
export function* yamlFaults({ entry, fields: { file } }: DefinitionContext): Asking<readonly YamlFault[]> {
  const { header } = entry.definition;
  if (!header) return [];
  const faults = faultsByHeader.get(header) ?? findFaults(file, header, yield* errorFinder(file));
  faultsByHeader.set(header, faults);
  return faults;
}

/** Whether a fault is more than a host with this tolerance mends. Nothing is known of a host that has none. */
export function exceeds({ forgivenBy }: YamlFault, tolerance: YamlTolerance | undefined): boolean {
  return tolerance !== undefined && !forgivenBy.includes(tolerance);
}

/** The first host that drops the file for this fault. */
export function rejecterOf(fault: YamlFault, viewers: readonly Viewer[]): Viewer | undefined {
  return viewers.find(({ native }) => exceeds(fault, native.yaml));
}
