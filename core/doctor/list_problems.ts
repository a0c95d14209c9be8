// The problems in what an agent tells its model.
import { orWarn } from "../base/or_warn.ts";
import type { Asking } from "../base/questions.ts";
import { counted } from "../base/text.ts";
import { isUserOnly } from "../convert/skills/user_only.ts";
import { unprefixedName } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { ListedSkill } from "../model/skill_list.ts";
import { type ListCost, tokensOf } from "./list_cost.ts";
import { type Problem, withCommas } from "./problem.ts";

/** A list that has no limit is reported from this many tokens. That is about what the hosts that have one allow. */
const COSTLY_TOKENS = 6000;
const MOST_NAMED = 3;

/** The plugins whose skills are in a list, with the dearest first. */
export function pluginCosts(listed: readonly ListedSkill[]): { name: string; skills: number; tokens: number }[] {
  const byPlugin = Map.groupBy(listed, ({ entry }) => pluginNameOf(entry.origin));
  return [...byPlugin]
    .flatMap(([name, skills]) => name ? { name, skills: skills.length, tokens: tokensOf(skills) } : [])
    .sort((a, b) => b.tokens - a.tokens);
}

/** The step that shortens a list the most, and what that step saves. */
function shorten({ listed, rule }: ListCost): string {
  const plugins = pluginCosts(listed).slice(0, MOST_NAMED);
  if (plugins[0] && rule.turnOffPlugin) {
    const costs = plugins.map(({ name, tokens }) => `${name} ~${withCommas(tokens)}`).join(", ");
    return `${rule.turnOffPlugin(plugins[0].name)} (tokens by plugin: ${costs})`;
  }
  const longest = listed.reduce((most, skill) => skill.text.length > most.text.length ? skill : most);
  return `drop the skills that you do not use; for the longest, ${rule.turnOff(longest)}`;
}

function lostDescriptions(cost: ListCost): Problem[] {
  const { listed, loss, budget } = cost;
  if (!loss || !listed.length) return [];
  const bare = listed.filter(({ description, isNameOnlyByChoice }) => description === null && !isNameOnlyByChoice);
  const message = bare.length
    ? `the model gets no description for ${bare.length} of ${listed.length}: ${loss.cause}`
    : `descriptions are shortened: ${loss.cause}`;
  const fix = [loss.fix, budget && shorten(cost)].filter(Boolean).join(", or ");
  return [{ kind: "undescribed", message, fix, names: bare.map(({ name }) => name) }];
}

function costly(cost: ListCost): Problem[] {
  if (cost.budget || cost.tokens < COSTLY_TOKENS) return [];
  const message = `${counted(cost.listed.length, "skill")} take ~${withCommas(cost.tokens)} tokens in every request`;
  return [{ kind: "costly", message, fix: shorten(cost), names: [] }];
}

/** Two skills are one if they have the same name, or the same description and a name that differs only by a plugin's. */
function sentTwice({ listed, rule }: ListCost): Problem[] {
  const namesakes = Map.groupBy(listed, ({ entry }) => unprefixedName(entry));
  return [...namesakes.values()].flatMap((skills) => {
    const [first, ...others] = skills.toSorted((a, b) => Number(isHandPlaced(a)) - Number(isHandPlaced(b)));
    const repeats = others.filter(({ name, entry }) =>
      name === first!.name || entry.definition.description === first!.entry.definition.description
    );
    return repeats.map((repeat): Problem => {
      const plugin = pluginNameOf(repeat.entry.origin);
      const where = ({ name, entry }: ListedSkill) => entry.origin.kind === "plugin" ? name : entry.source;
      return {
        kind: "sent-twice",
        message: `${repeat.name} is sent twice, as ${where(first!)} and as ${where(repeat)}`,
        fix: plugin && rule.turnOffPlugin ? rule.turnOffPlugin(plugin) : rule.turnOff(repeat),
        names: [repeat.name],
      };
    });
  });
}

function isHandPlaced({ entry }: ListedSkill): boolean {
  return entry.origin.kind === "hand-placed";
}

function* givenToModel({ listed, rule }: ListCost, host: Host): Asking<Problem[]> {
  const problems: Problem[] = [];
  for (const skill of listed) {
    if (!(yield* orWarn(isUserOnly({ host, ...skill.entry }), "it counts as the model's"))) continue;
    const message = `${skill.name} is meant for you alone, but the model can call it`;
    const fix = rule.keepForUser?.(skill) ?? `this agent can only turn it off: ${rule.turnOff(skill)}`;
    problems.push({ kind: "user-only", message, fix, names: [skill.name] });
  }
  return problems;
}

export function* listProblems(cost: ListCost, host: Host): Asking<Problem[]> {
  return [...lostDescriptions(cost), ...costly(cost), ...sentTwice(cost), ...yield* givenToModel(cost, host)];
}
