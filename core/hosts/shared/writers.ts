// Spellings that several hosts write alike.
import type { Metadata, WrittenKeys } from "../../model/writer_spec.ts";
import { type LineRange, withRange } from "../../template/reference_path.ts";

export function describingKeys({ description, hint }: Metadata): WrittenKeys {
  return { description, "argument-hint": hint };
}

export function atReference(path: string, lines: LineRange | null): string {
  return `@${withRange(path, lines)}`;
}
