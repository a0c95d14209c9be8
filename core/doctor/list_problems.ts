// The problems in what an agent tells its model.
import { orWarn } from "../base/or_warn.ts";
import type { Asking } from "../base/questions.ts";
import { counted } from "../base/text.ts";
import { isUserOnly } from "../convert/skills/user_only.ts";
import { unprefixedName } from "../model/entry.ts";
import type { Host } from "../model/host.ts";
import { pluginNameOf } from "../model/origin.ts";
import type { ListedSkill, LoadedSkill } from "../model/skill_list.ts";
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
  return `drop unused skills; for the longest, ${rule.turnOff(longest)}`;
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

/** Of two skills whose names differ only by a plugin's, one repeats the other if their descriptions are the same too. */
function repeats(skill: ListedSkill, other: ListedSkill): boolean {
  return skill.name === other.name || skill.entry.definition.description === other.entry.definition.description;
}

function sentTwice({ listed, rule }: ListCost): Problem[] {
  const where = (skill: ListedSkill) => isHandPlaced(skill) ? skill.entry.source : skill.name;
  // One hand-placed skill is easier to give up than a plugin, so the hand-placed one counts as the repeat.
  const pluginsFirst = listed.toSorted((a, b) => Number(isHandPlaced(a)) - Number(isHandPlaced(b)));
  const namesakes = Map.groupBy(pluginsFirst, ({ entry }) => unprefixedName(entry));
  return pluginsFirst.flatMap((skill): Problem[] => {
    const first = namesakes.get(unprefixedName(skill.entry))!.find((other) => repeats(skill, other))!;
    if (first === skill) return [];
    const plugin = pluginNameOf(skill.entry.origin);
    const message = `${skill.name} is sent twice, as ${where(first)} and as ${where(skill)}`;
    const fix = plugin && rule.turnOffPlugin ? rule.turnOffPlugin(plugin) : rule.turnOff(skill);
    return [{ kind: "sent-twice", message, fix, names: [skill.name] }];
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

/** Some hosts load a skill that has no description, and never tell the model of that skill. */
function neverListed({ listed }: ListCost, loaded: readonly LoadedSkill[]): Problem[] {
  const sent = new Set(listed.map(({ entry }) => entry));
  return loaded
    .filter(({ entry }) => entry.definition.isSkill && !entry.definition.description && !sent.has(entry))
    .map(({ name, entry }) => ({
      kind: "undescribed",
      message: `the model is not told of ${name}, which has no description`,
      fix: `add \`description:\` to ${entry.source}`,
      names: [name],
    }));
}

export function* listProblems(cost: ListCost, loaded: readonly LoadedSkill[], host: Host): Asking<Problem[]> {
  return [
    ...lostDescriptions(cost),
    ...neverListed(cost, loaded),
    ...costly(cost),
    ...sentTwice(cost),
    ...yield* givenToModel(cost, host),
  ];
}
