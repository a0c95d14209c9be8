import { BUILT_INS } from "../../catalog/built_ins.ts";
import { isHidden } from "../../catalog/catalog.ts";
import { prefixedSkillName, yieldsToBorrowed } from "../../catalog/precedence.ts";
import { locate } from "../../formats/fields.ts";
import { nameKey } from "../../model/command.ts";
import type { Entry } from "../../model/entry.ts";
import { pluginNameOf } from "../../model/origin.ts";
import { isVerb } from "../../model/verb_names.ts";
import type { Rule } from "../rule.ts";

export const shadowed: Rule = {
  id: "shadowed",
  severity: "warning",
  doc: {
    summary: "a command behind another or behind a verb, or one that replaces a built-in",
    why: "Only one of the two answers to the name, so whoever types it may run something other than they meant. " +
      "One plugin that is installed for two agents is no fault, nor are two copies of one skill.",
    faulty: {
      ".opencode/commands/review.md": "Review the code.\n",
      ".claude/commands/review.md": "Review the prose.\n",
    },
    fixed: {
      ".opencode/commands/review.md": "Review the code.\n",
      ".claude/commands/proofread.md": "Review the prose.\n",
    },
  },
  checkDefinition({ entry, fields, winners, workspace }) {
    const { name } = entry.definition;
    const winner = winners.get(nameKey(name));
    if (entry.generated || !winner || isHidden(entry) || prefixedSkillName(entry, winners)) return [];
    const at = locate(fields);
    if (isAnotherCommand(winner, entry) && !isInstalledTwice(winner, entry)) {
      const fix = winner.host === entry.host || yieldsToBorrowed(entry, winner, workspace)
        ? "rename or remove one of them"
        : `rename one, or call this one with --from ${entry.host.id}`;
      return [{ at, message: `/${name} is shadowed by ${winner.source}`, fix }];
    }
    if (BUILT_INS.has(name)) {
      return [{ at, message: `this replaces the built-in /${name}`, fix: "rename it, unless that is meant" }];
    }
    if (isVerb(name)) {
      return [{
        at,
        message: `\`slash ${name}\` is a verb, so only \`slash /${name}\` reaches this`,
        fix: "rename it",
      }];
    }
    return [];
  },
};

/** Agents do not share their folders, so an installer gives each its own copy of a plugin or a skill. */
function isInstalledTwice(winner: Entry, entry: Entry): boolean {
  if (winner.host === entry.host) return false;
  const plugin = pluginNameOf(entry.origin);
  if (plugin && plugin === pluginNameOf(winner.origin)) return true;
  const { isSkill, fields } = entry.definition;
  return isSkill === true && fields?.file.text === winner.definition.fields?.file.text;
}

/** A file that was read twice, as through a link, does not shadow itself, but one reading of a file can define a name twice. */
function isAnotherCommand(winner: Entry, entry: Entry): boolean {
  if (winner.real !== entry.real) return true;
  return winner !== entry && winner.definition.fields?.file === entry.definition.fields?.file;
}
