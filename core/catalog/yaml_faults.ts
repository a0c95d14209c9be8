// Finds each fault in the YAML of front matter, and which hosts get past it.
import { asFailure } from "../base/failure.ts";
import { isRecord } from "../base/is_record.ts";
import type { Asking } from "../base/questions.ts";
import type { SourceFile } from "../base/source.ts";
import type { Fields } from "../formats/fields.ts";
import { type Header, type RawField, splitFields } from "../formats/front_matter.ts";
import { yaml } from "../formats/libraries.ts";
import { isPlainlyValid } from "../formats/plain_yaml.ts";
import type { Entry } from "../model/entry.ts";
import type { Violation } from "../model/finding.ts";
import type { NativeBehaviour, YamlTolerance } from "../model/native_behaviour.ts";
import { hasOpenQuote, quoteValue } from "./quote_value.ts";

interface YamlFault extends Omit<Violation, "message"> {
  readonly reason: string;
  readonly isOpenQuote: boolean;
  /** The hosts that mend the fault, by their tolerance. */
  readonly forgivenBy: readonly YamlTolerance[];
}

/** Parses a part of the front matter, and returns what is wrong with it. */
type FindError = (text: string, offset: number) => Pick<YamlFault, "at" | "reason"> | null;

/** What a host gets past, though it is not YAML. */
interface YamlRepair {
  readonly tolerance: YamlTolerance;
  /** The values that the host accepts or puts in quotes. The first group of each pattern is what precedes the value. */
  readonly values: readonly RegExp[];
  /** The keys that may be written twice. */
  readonly repeatableKeys?: RegExp;
}

const REPAIRS: readonly YamlRepair[] = [
  { tolerance: "forgives colons", values: [/^([a-z_]\w*:[ \t]+)(?=[^"'\s]).*:.*/gim] },
  {
    tolerance: "forgives colons and brackets",
    values: [
      // A quote or a list may go on over lines that are not indented.
      /^([\w-]+:[ \t]+)(?:"[^"\\]*(?:\\["\\nt][^"\\]*)*"|'[^']*(?:''[^']*)*'|\[[^[\]]*\])[ \t]*$/gm,
      /^([^:\n]+:[ \t]+)(?=[^"'|>\s])(?:[[{@`]|.*:[ \t]).*/gm,
    ],
    repeatableKeys: /^ *(?!(?:name|description|metadata):)[\w-]+(?=:\s)/gm,
  },
  {
    tolerance: "forgives one-line values",
    // Only a value with one of YAML's own signs is repaired, and not if it starts and ends with the same quote.
    values: [/^([a-z_-]+:[ \t]+)(?=\S)(?!(["']).*\2$)(?:,|.*?(?:[{}[\]*&#!|>%@`]|: )).*/gim],
    repeatableKeys: /^ *[\w-]+(?=:\s)/gm,
  },
];

/** The text without the faults that a host gets past: such values are replaced, and such keys are made unique. */
function withoutForgiven(text: string, { values, repeatableKeys }: YamlRepair): string {
  const mended = values.reduce((result, value) => result.replace(value, "$1x"), text);
  return repeatableKeys ? mended.replace(repeatableKeys, (key, offset) => `${key}.${offset}`) : mended;
}

/** The tolerances of the hosts that can read this part of the front matter. */
function forgiversOf(text: string, offset: number, findError: FindError): YamlTolerance[] {
  const forgiving = REPAIRS.filter((repair) => !findError(withoutForgiven(text, repair), offset));
  return forgiving.map(({ tolerance }) => tolerance);
}

/** Menus and rules ask about each header, and it is parsed for the first only. */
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
  const forgivenBy = forgiversOf(text, field.offset, findError);
  const common = { isOpenQuote, forgivenBy, edits: quoteValue(file, field) };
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
  if (rest) {
    faults.push({ ...rest, fix, isOpenQuote: false, forgivenBy: forgiversOf(mended, header.offset, findError) });
  }
  // A line inside a quote can look like a key, so a host may read the whole though it could not read a part.
  const forgiversOfAll = forgiversOf(header.text, header.offset, findError);
  // For the same reason, quotes around such a part would cut a value in two.
  const isSplitSure = !all.some((field) => mayGoOnBelow(file, field, end));
  return faults.map((fault) => ({
    ...fault,
    forgivenBy: [...fault.forgivenBy, ...forgiversOfAll],
    edits: isSplitSure ? fault.edits : undefined,
  }));
}

/** Whether a quote or a bracket that is open at the end of its field may be closed by a later line of the header. */
function mayGoOnBelow(file: SourceFile, field: RawField, headerEnd: number): boolean {
  if (/^\s*[[{][^\]}]*$/.test(field.value)) return true;
  if (!hasOpenQuote(field)) return false;
  const quote = field.value.trim()[0]!;
  const laterLines = file.text.slice(field.valueOffset + field.value.length, headerEnd).split("\n");
  // A line with a pair of quotes is a value of its own.
  return laterLines.some((line) => line.trimEnd().endsWith(quote) && line.split(quote).length % 2 === 0);
}

/** The text of a field with spaces in place of its value, so that later offsets still hold. */
function withoutValue(text: string, { offset, valueOffset }: RawField): string {
  const keyLength = valueOffset - offset;
  return text.slice(0, keyLength) + text.slice(keyLength).replace(/[^\n]/g, " ");
}

/** Everything in a command's front matter that strict YAML rejects. */
export function* yamlFaults(
  { entry, fields: { file } }: { entry: Entry; fields: Fields },
): Asking<readonly YamlFault[]> {
  const { header } = entry.definition;
  if (!header) return [];
  const faults = faultsByHeader.get(header) ??
    (isPlainlyValid(header.text) ? [] : findFaults(file, header, yield* errorFinder(file)));
  faultsByHeader.set(header, faults);
  return faults;
}

/** Whether a fault is more than a host with this tolerance mends. Nothing is known of a host that has none. */
export function exceeds({ forgivenBy }: YamlFault, tolerance: YamlTolerance | undefined): boolean {
  return tolerance !== undefined && !forgivenBy.includes(tolerance);
}

/** The first host that drops the file for this fault. */
export function rejecterOf<Host extends NativeBehaviour>(fault: YamlFault, hosts: readonly Host[]): Host | undefined {
  return hosts.find((host) => exceeds(fault, host.yaml));
}
