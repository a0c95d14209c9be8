import { type Asking, isTrusted } from "./ask.ts";
import { type Entry, identityOf } from "./catalog/entry.ts";
import type { Command } from "./command.ts";
import { plan, type Request } from "./plan/plan.ts";
import type { Reasons, Routing } from "./plan/route.ts";
import { readsOf } from "./plan/steps.ts";
import type { Identity } from "./result.ts";
import type { Colour, Paint } from "./style.ts";
import { blocksOf, flattened, isFixed, referencesOf, type Template, type TemplateNode } from "./template/template.ts";
import { describeArguments, type Signature, signatureOf, usageOf } from "./template/signature.ts";
import { withRange } from "./template/reference_path.ts";
import { oneLine, visible } from "./text.ts";
import type { World } from "./world.ts";

/** What `slash show` says of a command. */
export interface Explanation extends Identity, Routing {
  readonly hint: string | null;
  readonly usage: string;
  readonly signature: Signature;
  /** The sources of the commands that would answer to the name without this one. */
  readonly shadows: readonly string[];
  readonly reasons: Reasons | null;
  /** Null for a command that is no template. */
  readonly template: string | null;
  readonly runs: readonly string[];
  readonly reads: readonly string[];
  /** The agents that get it as an event. */
  readonly subscribers: readonly string[];
  readonly needsTrust: boolean;
  readonly warnings: readonly string[];
}

export function* explain(
  entry: Entry,
  command: Command,
  request: Request,
  shadows: readonly string[],
  world: World,
): Asking<Explanation> {
  const { definition: { name, hint }, ground } = entry;
  const { template } = command;
  const hasArguments = request.input.typed.trim() !== "" || request.input.words.length > 0;
  const planned = yield* plan(entry, command, { ...request, dryRun: true, mayLackArguments: true }, world);
  const runs = blocksOf(template.nodes).map((block) => block.command.raw);
  const open = hasArguments
    ? []
    : referencesOf(template).filter((reference) => !isFixed(reference)).map(({ raw }) => raw);
  const reads = readsOf(planned.pieces.concat(planned.leftover)).map(({ label, lines }) => withRange(label, lines));
  const isPrivileged = planned.privileges.length > 0 || (runs.length > 0 && ground.scope === "project");
  return {
    ...identityOf(entry),
    hint,
    usage: usageOf(name, describeArguments(template, hint)),
    signature: signatureOf(template, hint),
    shadows,
    ...planned.routing,
    reasons: planned.reasons,
    template: template.text,
    runs,
    reads: [...new Set([...reads, ...open])],
    subscribers: (planned.recipients ?? []).map(({ agent }) => agent),
    needsTrust: isPrivileged && !(yield* isTrusted(ground.owner)),
    warnings: open.length ? [] : planned.warnings,
  };
}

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
    shown += visible(text.slice(from, node.at)) + paint(COLOURS[node.kind]!, visible(node.raw));
    from = node.at + node.raw.length;
  }
  return shown + visible(text.slice(from));
}

/** All but the template, a fact a line. */
export function describe(explanation: Explanation, paint: Paint): string {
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
    values.map((value, index) => paint("dim", (index ? "" : label).padEnd(9)) + visible(value))
  );
  return [`${paint("bold", `/${oneLine(name)}`)}  ${oneLine(description ?? "")}`.trimEnd(), "", ...lines].join("\n");
}
