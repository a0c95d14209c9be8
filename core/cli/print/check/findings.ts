import { positionOf } from "../../../base/source.ts";
import { compareText, oneLine } from "../../../base/text.ts";
import type { Finding } from "../../../model/finding.ts";
import { excerpt } from "../excerpt.ts";
import type { Paint } from "../style.ts";

/** The values of `slash check --format`. */
export const FINDING_FORMATS: readonly string[] = ["text", "json", "github", "sarif"];

/** A finding as `--json` gives it. */
interface JsonFinding extends Pick<Finding, "severity" | "rule" | "message" | "fix"> {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Sorts findings by file and place. A message that was given twice for one place is kept once. */
export function inOrder(findings: readonly Finding[]): Finding[] {
  const unique = new Map<string, Finding>();
  for (const finding of findings) {
    const { at, message } = finding;
    unique.set(`${at.file.source} ${at.offset} ${message}`, finding);
  }
  return [...unique.values()].sort((a, b) =>
    compareText(a.at.file.source, b.at.file.source) || a.at.offset - b.at.offset
  );
}

export function asJson({ at, severity, rule, message, fix }: Finding): JsonFinding {
  const { line, column } = positionOf(at);
  return { file: at.file.source, line, column, severity, rule, message, fix };
}

/** A finding for people to read: its place and message, the line with carets, and the fix. */
export function asText(finding: Finding, paint: Paint): string {
  const { file, line, column, severity, rule, message, fix } = asJson(finding);
  const place = paint("bold", `${oneLine(file)}:${line}:${column}:`);
  const label = paint(severity === "error" ? "red" : "yellow", `${severity}:`);
  const lines = [`${place} ${label} ${oneLine(message)} ${paint("dim", `[${rule}]`)}`];
  if (finding.at.file.text) lines.push(excerpt(finding.at, paint));
  lines.push(`  fix: ${oneLine(fix)}\n`);
  return lines.join("\n");
}

/** How many findings each rule has, with the commonest rule first. */
export function countByRule(findings: readonly Finding[]): string {
  const counts = Array.from(Map.groupBy(findings, ({ rule }) => rule), ([rule, { length }]) => ({ rule, length }));
  counts.sort((a, b) => b.length - a.length || compareText(a.rule, b.rule));
  const width = String(counts[0]?.length).length;
  const rows = counts.map(({ rule, length }) => `  ${String(length).padStart(width)}  ${rule}`);
  return ["findings by rule; `slash help RULE` explains one, and --ignore RULE leaves it out:", ...rows].join("\n");
}

/** A finding as a workflow command of GitHub Actions, which GitHub shows beside the line. */
export function asAnnotation(finding: Finding): string {
  const { file, line, column, severity, rule, message, fix } = asJson(finding);
  const escapedFile = oneLine(file).replace(/[%:,]/g, encodeURIComponent);
  const escapedText = oneLine(`${message}. Fix: ${fix}`).replace(/%/g, encodeURIComponent);
  return `::${severity} file=${escapedFile},line=${line},col=${column},title=${rule}::${escapedText}`;
}
