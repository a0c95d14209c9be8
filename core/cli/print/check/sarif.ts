// Findings in SARIF 2.1.0, the format that code scanning services read.
import { isAbsolute } from "node:path";
import { withSlashes } from "../../../base/paths.ts";
import { isSourceFile, positionOf, type SourceText } from "../../../base/source.ts";
import { VERSION } from "../../../base/version.ts";
import type { Finding, RuleIdentity } from "../../../model/finding.ts";
import { describeRule } from "./rule.ts";

/** A file's name as a URI. A project's file gets a relative one, which a service can find in the repository. */
function uriOf(file: SourceText): string {
  const path = file.source.startsWith("~/") && isSourceFile(file) ? file.path : file.source;
  const encoded = withSlashes(path).split("/").map(encodeURIComponent).join("/");
  if (!isAbsolute(path)) return encoded;
  // The colon of a drive stays as it is, as in file:///C:/Users.
  return `file:///${encoded.replace(/^([a-z])%3A/i, "$1:").replace(/^\//, "")}`;
}

function sarifRule(rule: RuleIdentity): object {
  const { id, severity, doc } = rule;
  const help = { text: describeRule(rule, Infinity) };
  const descriptions = { shortDescription: { text: doc.summary }, fullDescription: { text: doc.why } };
  return { id, ...descriptions, help, defaultConfiguration: { level: severity } };
}

function sarifResult({ at, rule, severity, message, fix }: Finding): object {
  const start = positionOf(at);
  const end = positionOf({ ...at, offset: at.offset + (at.length ?? 0) });
  const region = {
    startLine: start.line,
    startColumn: start.column,
    ...at.length ? { endLine: end.line, endColumn: end.column } : {},
  };
  return {
    ruleId: rule,
    level: severity,
    message: { text: `${message}. Fix: ${fix}` },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(at.file) }, region } }],
  };
}

/** A SARIF log of one run. */
export function asSarif(findings: readonly Finding[], rules: readonly RuleIdentity[]): object {
  const driver = { name: "slash", version: VERSION, rules: rules.map(sarifRule) };
  const run = { tool: { driver }, columnKind: "utf16CodeUnits", results: findings.map(sarifResult) };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
}
