// The report of `slash --doctor`. Each text that may be the user's goes through `oneLine`, in `table` or in `wrap`.
import { compareText, counted } from "../../base/text.ts";
import { type AgentReport, isDescribedSkill, totalTokens } from "../../doctor/examine.ts";
import { type ListCost, tokensOf } from "../../doctor/list_cost.ts";
import { pluginCosts } from "../../doctor/list_problems.ts";
import { type Problem, withCommas, worstFirst } from "../../doctor/problem.ts";
import type { Paint } from "./style.ts";
import { table, widthOf } from "./table.ts";
import { wrap } from "./wrap.ts";

interface Page {
  readonly columns: number;
  readonly paint: Paint;
}

const BAR_WIDTH = 12;
const HEADINGS = ["Agent", "Commands", "Skills", "Described", "Tokens", "Budget"];
/** The lines of a small terminal, less one for the shell's prompt. */
const SCREEN_LINES = 23;
const LEAST_PROBLEMS = 2;

function budgetBar(cost: ListCost | null, paint: Paint): string {
  if (!cost?.budget) return paint("dim", whyNoBudget(cost));
  const share = cost.budget.needed / cost.budget.limit;
  const filled = Math.min(Math.ceil(share * BAR_WIDTH), BAR_WIDTH);
  const bar = paint(share > 1 ? "red" : "green", "█".repeat(filled)) + paint("dim", "░".repeat(BAR_WIDTH - filled));
  return `${bar} ${share > 1 ? Math.ceil(share * 100) : Math.floor(share * 100)}%`;
}

function whyNoBudget(cost: ListCost | null): string {
  if (!cost) return "not known";
  return cost.listed.length && cost.listed.every(({ description }) => !description) ? "names only" : "no limit";
}

function summaryTable(reports: readonly AgentReport[], { paint }: Page): string[] {
  const rows = reports.map(({ host, commands, skills, cost }) => [
    host.title,
    withCommas(commands),
    withCommas(skills),
    cost ? withCommas(cost.listed.filter(isDescribedSkill).length) : "?",
    cost ? `~${withCommas(totalTokens(cost))}` : "?",
    budgetBar(cost, paint),
  ]);
  const widths = HEADINGS.map((heading, index) => Math.max(heading.length, ...rows.map((row) => row[index]!.length)));
  const layOut = ([title, ...rest]: readonly string[]) => {
    const numbers = rest.slice(0, -1).map((number, index) => number.padStart(widths[index + 1]!));
    return [title!.padEnd(widths[0]!), ...numbers, rest.at(-1)].join("  ");
  };
  return [paint("bold", layOut(HEADINGS)), ...rows.map(layOut)];
}

function problemLines(heading: string, fix: string, { columns, paint }: Page): string[] {
  return [
    ...wrap(heading, "! ", columns, widthOf),
    ...wrap(fix, "  → ", columns, widthOf).map((line) => paint("cyan", line)),
  ];
}

/** One problem of each kind for each agent, as an example of the others. Agents that have the same one share it. */
function examples(reports: readonly AgentReport[]): { problem: Problem; heading: string; count: number }[] {
  const firsts = reports.flatMap(({ host, problems }) =>
    Array.from(Map.groupBy(problems, ({ kind }) => kind).values(), (alike) => ({ host, alike, problem: alike[0]! }))
  );
  const shared = Map.groupBy(firsts, ({ problem, alike }) => `${problem.message} ${problem.fix} ${alike.length}`);
  return Array.from(shared.values(), (group) => {
    const { problem, alike } = group[0]!;
    const more = alike.length > 1 ? ` (and ${alike.length - 1} more of this kind)` : "";
    const heading = `${group.map(({ host }) => host.title).join(", ")}: ${problem.message}${more}`;
    return { problem, heading, count: group.length * alike.length };
  }).sort((a, b) => worstFirst(a.problem, b.problem));
}

/** A row for each agent, and as many of the worst problems as fit on one screen. */
export function overview(reports: readonly AgentReport[], page: Page): string {
  const lines = [...summaryTable(reports, page), ""];
  const all = examples(reports);
  let shown = 0;
  for (const { heading, problem } of all) {
    const more = problemLines(heading, problem.fix, page);
    if (shown >= LEAST_PROBLEMS && lines.length + more.length + 3 > SCREEN_LINES) break;
    lines.push(...more);
    shown++;
  }
  if (!all.length) lines.push("No problems found.");
  const unshown = all.slice(shown).reduce((sum, { count }) => sum + count, 0);
  const rest = unshown ? `${counted(unshown, "more problem")}. ` : "";
  const footer = [
    "Tokens are estimates, for the list of skills that is in every request.",
    `${rest}\`slash --doctor --from HOST\` shows one agent in full.`,
  ];
  return [...lines, "", ...footer.map((line) => page.paint("dim", line))].join("\n");
}

function listTables({ listed }: ListCost, { columns, paint }: Page): string[] {
  const plugins = pluginCosts(listed)
    .map(({ name, skills, tokens }) => [name, `~${withCommas(tokens)}`, `${skills} in the list`]);
  const skills = listed.toSorted((a, b) => compareText(a.name, b.name))
    .map((skill) => [skill.name, `~${tokensOf([skill])}`, skill.description ?? "(the name alone)"]);
  const section = (title: string, rows: readonly string[][]) =>
    rows.length
      ? ["", paint("bold", title), table(rows, [{ minWidth: 30 }, { colour: "dim" }, { minWidth: 20 }], columns, paint)]
      : [];
  return [
    ...section("Plugins, with estimated tokens", plugins),
    ...section("What the model is told, with estimated tokens", skills),
  ];
}

/** All that is known of one agent. The problems come last, where a long report leaves them in sight. */
export function inFull(report: AgentReport, page: Page): string {
  const { host, cost, problems } = report;
  const builtIn = cost?.rule.builtInTokens;
  const rule = cost
    ? `As seen on ${host.title} ${cost.rule.seenOn}: ${cost.rule.summary} Tokens are estimates` +
      (builtIn ? `, and include ~${withCommas(builtIn)} for its built-in skills.` : ".")
    : `It is not known what ${host.title} tells its model about skills.`;
  return [
    ...cost ? listTables(cost, page) : [],
    "",
    ...summaryTable([report], page),
    "",
    ...wrap(rule, "", page.columns, widthOf),
    "",
    ...problems.length
      ? problems.flatMap(({ message, fix }) => problemLines(message, fix, page))
      : ["No problems found."],
  ].slice(1).join("\n");
}

export function reportAsJson({ host, commands, skills, cost, problems }: AgentReport): object {
  const listed = cost?.listed.toSorted((a, b) => compareText(a.name, b.name)) ?? [];
  return {
    host: host.id,
    commands,
    skills,
    undescribed: listed.filter(({ description }) => description === null).map(({ name }) => name),
    estimatedTokens: cost && totalTokens(cost),
    budget: cost?.budget ?? null,
    rule: cost && { seenOn: cost.rule.seenOn, summary: cost.rule.summary },
    listed: listed.map(({ name, description, entry }) => ({ name, description, source: entry.source })),
    plugins: pluginCosts(listed).map(({ name, skills, tokens }) => ({ name, listed: skills, estimatedTokens: tokens })),
    problems,
  };
}
