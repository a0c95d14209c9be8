import { counted, escapeControls, oneLine } from "../../base/text.ts";
import type { Explanation, PromptSize } from "../../expand/explain.ts";
import { flattened, type Template, type TemplateNode } from "../../template/template.ts";
import type { Colour, Paint } from "./style.ts";

const COLOURS: Partial<Record<TemplateNode["kind"], Colour>> = {
  placeholder: "cyan",
  block: "yellow",
  reference: "green",
};

/** The template as written, with its placeholders, blocks and references in colour. */
export function highlight({ text, nodes, preambleNodeCount = 0 }: Template, paint: Paint): string {
  let shown = "";
  let from = 0;
  for (const node of flattened(nodes.slice(preambleNodeCount))) {
    if (node.kind === "text") continue;
    // Each line is coloured by itself, so that the text can be cut after any of them.
    const lines = escapeControls(node.raw).split("\n").map((line) => paint(COLOURS[node.kind]!, line));
    shown += escapeControls(text.slice(from, node.at)) + lines.join("\n");
    from = node.at + node.raw.length;
  }
  return shown + escapeControls(text.slice(from));
}

/** A label and its lines. A field with no lines is left out. */
type Field = readonly [label: string, lines: readonly string[]];

const LABEL_WIDTH = 9;

function describeSource({ source, host, scope, template }: Explanation): string {
  if (!source) return "slash itself";
  return `${source} (${host}, ${scope}${template === null ? ", code" : ""})`;
}

function routingFields({ agent, model, subtask, reasons }: Explanation): Field[] {
  if (!reasons) return [];
  return [
    ["agent", [`${agent ?? "none"} (${reasons.agent})`]],
    ["model", [`${model ?? "none"} (${reasons.model})`]],
    ["subtask", [`${subtask ? "yes" : "no"} (${reasons.subtask})`]],
  ];
}

function describeSize({ bytes, estimatedTokens, isComplete }: PromptSize): string {
  const size = `${counted(bytes, "byte")}, an estimated ${counted(estimatedTokens, "token")}`;
  return isComplete ? size : `${size}, plus what a run adds`;
}

function fieldsOf(explanation: Explanation): Field[] {
  const { plugin, seenBy, signature, size, needsTrust } = explanation;
  const required = signature.filter((parameter) => parameter.required).map(({ name }) => name);
  return [
    ["from", [describeSource(explanation)]],
    ["plugin", plugin ? [plugin] : []],
    ["seen by", [seenBy.join(", ") || "no agent's own menu"]],
    ["shadows", explanation.shadows],
    ["usage", [explanation.usage]],
    ["requires", required.length ? [required.join(", ")] : []],
    ...routingFields(explanation),
    ["sent to", explanation.subscribers],
    ["runs", explanation.runs.flatMap((command) => command.split("\n"))],
    ["reads", explanation.reads],
    ["size", size ? [describeSize(size)] : []],
    ["trust", needsTrust ? ["needed: run `slash trust`"] : []],
  ];
}

export function fieldLines(fields: readonly Field[], paint: Paint): string[] {
  return fields.flatMap(([label, values]) =>
    values.map((value, index) => paint("dim", (index ? "" : label).padEnd(LABEL_WIDTH)) + escapeControls(value))
  );
}

/** All that `slash show` prints above the template. */
export function describeExplanation(explanation: Explanation, paint: Paint): string {
  const title = `${paint("bold", `/${oneLine(explanation.name)}`)}  ${oneLine(explanation.description ?? "")}`;
  return [title.trimEnd(), "", ...fieldLines(fieldsOf(explanation), paint)].join("\n");
}
