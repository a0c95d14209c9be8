// A reader stops at the first fault in a file. To find the next, the fault is masked in a copy, which is read again.
import { asFailure, type Failure } from "../base/failure.ts";
import type { Asking } from "../base/questions.ts";
import { isSourceFile, type SourceFile } from "../base/source.ts";
import { WrongType } from "../formats/fields.ts";
import { brokenDefinition } from "../model/command.ts";
import type { Entry } from "../model/entry.ts";
import type { Finding } from "../model/finding.ts";

/** What the rules found in one reading of a command, and the failure that ended the reading early. */
export interface CheckPass {
  readonly findings: readonly Finding[];
  readonly failure: Failure | null;
}

/** A copy of a file in which one character is changed, so that every offset still holds. */
interface Masking {
  readonly file: SourceFile;
  readonly offset: number;
  /** The key that the copy lacks. */
  readonly key?: string;
  readonly hidesHeader?: boolean;
}

/** Each fault costs another reading of the file. */
const MOST_FAULTS = 10;
/** A file of many commands would be read again for each broken one, so a long one is not. */
const LONGEST_SHARED_FILE = 64 * 1024;

function withCharacter(file: SourceFile, offset: number, character: string): SourceFile {
  return { ...file, text: file.text.slice(0, offset) + character + file.text.slice(offset + 1) };
}

/** Renames a key of the wrong type, or makes a comment of a broken line of the header. Null for any other failure. */
function mask(failure: Failure, entry: Entry): Masking | null {
  const { at } = failure;
  if (!at || !isSourceFile(at.file) || at.file.path !== entry.path) return null;
  const { file, offset, length } = at;
  const isOneCommand = /\.(md|toml)$/.test(file.path);
  if (!isOneCommand && file.text.length > LONGEST_SHARED_FILE) return null;
  if (failure instanceof WrongType) {
    if (!length) return null;
    const key = file.text.slice(offset, offset + length).replace(/["']/g, "");
    return { file: withCharacter(file, file.text.indexOf(key, offset), "_"), offset, key };
  }
  if (!file.path.endsWith(".md") || failure !== entry.definition.failure) return null;
  return { file: withCharacter(file, offset, "#"), offset, hidesHeader: file.text.startsWith("---", offset) };
}

function* readMasked(entry: Entry, { file, hidesHeader }: Masking): Asking<Entry | null> {
  const { name } = entry.definition;
  try {
    const { definitions = [] } = (entry.reread && (yield* entry.reread(file))) ?? {};
    const definition = definitions.length === 1 ? definitions[0] : definitions.find((each) => each.name === name);
    if (!definition) return null;
    // Without its header, nothing true can be said of a command's keys.
    return { ...entry, definition: hidesHeader ? { ...definition, fields: undefined } : definition };
  } catch (error) {
    return { ...entry, definition: brokenDefinition(name, asFailure(error)) };
  }
}

/** Whether a finding is only about what a masking changed. */
function isCausedBy({ offset, key }: Masking, { at, message }: Finding): boolean {
  return at.offset === offset || (key !== undefined && !at.length && message.includes(`"${key}"`));
}

/** Checks a command, and goes on past each fault that stops the reading of it, where that can be done. */
export function* checkPastFaults(entry: Entry, checkOnce: (entry: Entry) => Asking<CheckPass>): Asking<Finding[]> {
  let pass = yield* checkOnce(entry);
  const findings = [...pass.findings];
  const unmasked = pass.failure?.at?.file;
  const maskings: Masking[] = [];
  let current: Entry | null = entry;
  while (unmasked && pass.failure && maskings.length < MOST_FAULTS) {
    const masking = mask(pass.failure, current);
    current = masking && (yield* readMasked(current, masking));
    if (!masking || !current) break;
    maskings.push(masking);
    pass = yield* checkOnce(current);
    const known = new Set(findings.map(({ rule, at }) => `${rule} ${at.offset}`));
    for (const finding of pass.findings) {
      const { rule, at } = finding;
      if (known.has(`${rule} ${at.offset}`) || maskings.some((each) => isCausedBy(each, finding))) continue;
      // An edit that was worked out from the copy is not sure to be right for the file.
      findings.push({ ...finding, edits: undefined, at: at.file === masking.file ? { ...at, file: unmasked } : at });
    }
  }
  return findings;
}
