import { escapeControls, oneLine } from "../base/text.ts";
import type { Explanation } from "../expand/explain.ts";
import { flattened, type Template, type TemplateNode } from "../template/template.ts";
import type { Colour, Paint } from "./style.ts";

const COLOURS: Partial<Record<TemplateNode["kind"], Colour>> = {
  placeholder: "cyan",
  block: "yellow",
  reference: "green",
};

/** The template as written, with its placeholders, blocks and references in colour. */
export function highlight({ text, nodes, opening = 0 }: Template, paint: Paint): string {
  let [shown, from] = ["", 0];
  for (const node of flattened(nodes.slice(opening))) {
    if (node.kind === "text") continue;
    shown += escapeControls(text.slice(from, node.at)) + paint(COLOURS[node.kind]!, escapeControls(node.raw));
    from = node.at + node.raw.length;
  }
  return shown + escapeControls(text.slice(from));
}

/** All but the template, a fact a line. */
export function describeExplanation(explanation: Explanation, paint: Paint): string {
  const { name, description, source, host, scope, usage, reasons, needsTrust } = explanation;
  const routed = (["agent", "model", "subtask"] as const).map((key): [string, string[]] => {
    const value = explanation[key];
    return [
      key,
      reasons ? [`${value === null ? "none" : value === true ? "yes" : value || "no"} (${reasons[key]})`] : [],
    ];
  });
  const required = explanation.signature.filter(({ required }) => required).map(({ name }) => name);
  const facts: [string, readonly string[]][] = [
    ["from", [
      source ? `${source} (${host}, ${scope}${explanation.template === null ? ", code" : ""})` : "slash itself",
    ]],
    ["shadows", explanation.shadows],
    ["usage", [usage]],
    ["requires", required.length ? [required.join(", ")] : []],
    ...routed,
    ["sent to", explanation.subscribers],
    ["runs", explanation.runs.flatMap((command) => command.split("\n"))],
    ["reads", explanation.reads],
    ["trust", needsTrust ? ["needed: run `slash trust`"] : []],
  ];
  const lines = facts.flatMap(([label, values]) =>
    values.map((value, index) => paint("dim", (index ? "" : label).padEnd(9)) + escapeControls(value))
  );
  return [`${paint("bold", `/${oneLine(name)}`)}  ${oneLine(description ?? "")}`.trimEnd(), "", ...lines].join("\n");
}
