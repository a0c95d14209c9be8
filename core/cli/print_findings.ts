import { positionOf } from "../base/source.ts";
import { compareText, oneLine } from "../base/text.ts";
import { type Finding, type Rule, RULES } from "../model/finding.ts";
import { excerpt } from "./excerpt.ts";
import type { Paint } from "./style.ts";

/** A finding as `--json` gives it. */
export interface Reported {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly severity: (typeof RULES)[Rule];
  readonly rule: Rule;
  readonly message: string;
  readonly fix: string;
}

export function reported({ at, rule, message, fix }: Finding): Reported {
  const { line, column } = positionOf(at);
  return { file: at.file.source, line, column, severity: RULES[rule], rule, message, fix };
}

/** By file and place, each once. */
export function inOrder(findings: readonly Finding[]): Finding[] {
  const byKey = new Map(findings.map((each) => [[each.at.file.source, each.at.offset, each.message].join(" "), each]));
  return [...byKey.values()].sort((a, b) =>
    compareText(a.at.file.source, b.at.file.source) || a.at.offset - b.at.offset
  );
}

export function asText(finding: Finding, paint: Paint): string {
  const { file, line, column, severity, rule, message, fix } = reported(finding);
  const head = `${paint("bold", `${oneLine(file)}:${line}:${column}:`)} ${
    paint(severity === "error" ? "red" : "yellow", `${severity}:`)
  }`;
  const lines = finding.at.file.text ? [excerpt(finding.at, paint)] : [];
  return [`${head} ${oneLine(message)} ${paint("dim", `[${rule}]`)}`, ...lines, `  fix: ${oneLine(fix)}\n`].join("\n");
}

/** A workflow command, which GitHub shows at the line. */
export function asAnnotation(finding: Finding): string {
  const { file, line, column, severity, rule, message, fix } = reported(finding);
  const escape = (text: string, marks: RegExp) => oneLine(text).replace(marks, encodeURIComponent);
  return `::${severity} file=${escape(file, /[%:,]/g)},line=${line},col=${column},title=${rule}::${
    escape(`${message}. Fix: ${fix}`, /%/g)
  }`;
}
