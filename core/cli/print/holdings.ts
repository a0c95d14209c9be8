import { counted } from "../../base/text.ts";
import type { Cost, Holdings } from "../../doctor/holdings.ts";
import { fieldLines } from "./explanation.ts";
import { rowAsJson } from "./rows.ts";
import type { Paint } from "./style.ts";

function describeCost({ host, estimatedTokens, undescribed }: Cost): string {
  const cost = `${host.title}: an estimated ${counted(estimatedTokens, "token")} in every request`;
  return undescribed.length ? `${cost}, with no description for ${undescribed.length}` : cost;
}

/** How much a plugin or a folder holds, and what that costs in each agent. */
export function describeHoldings(
  { commands, skills, costs }: Holdings,
  standing: readonly string[],
  paint: Paint,
): string {
  return fieldLines([
    ["plugin", standing],
    ["holds", [`${counted(commands, "command")} and ${counted(skills, "skill")}`]],
    ["costs", costs.map(describeCost)],
  ], paint).join("\n");
}

/** The same as `--json` gives it. */
export function holdingsAsJson({ rows, costs, ...rest }: Holdings): Record<string, unknown> {
  return { ...rest, costs: costs.map((cost) => ({ ...cost, host: cost.host.id })), contents: rows.map(rowAsJson) };
}
