// How each version of OpenCode turns `tools`, `permission` and `permissions` into one list of rules.
import { isRecord } from "../../../base/is_record.ts";
import type { ToolRule } from "../../../model/code/tool_call.ts";
import { cannotAsk } from "../../../plugins/tool_rules.ts";
import { mapAt, mapsIn } from "../../shared/records.ts";

export const VERSION_1 = "opencode 1";
export const VERSION_2 = "opencode 2";

/** The top level of one configuration file, or what one file says of an agent. */
export interface Settings {
  readonly source: string;
  readonly values: Readonly<Record<string, unknown>>;
}

/** One key of `tools` or `permission`. Its value is an effect, or a map from resources to effects. */
interface Permission {
  readonly source: string;
  readonly name: string;
  readonly value: unknown;
}

/** The keys of `tools` that version 1 reads as another permission. */
const V1_SWITCHES = new Map([["write", "edit"], ["patch", "edit"]]);
/** The names in `tools` and `permission` that version 2 reads as another permission. */
const V2_NAMES = new Map([...V1_SWITCHES, ["apply_patch", "edit"], ["task", "subagent"], ["bash", "shell"]]);

/** The permission that version 1 looks up for a tool. */
export function permissionOfV1Tool(name: string): string {
  return name === "write" || name === "apply_patch" ? "edit" : name;
}

function ruleOf(source: string, name: unknown, resource: unknown, effect: unknown): ToolRule {
  // OpenCode lets a final " *" match nothing, and no tool has a space in its name.
  const pattern = String(name).replace(/ \*$/, "");
  // A rule for only some resources leaves the tool on offer. The tool itself then asks about each resource.
  if (effect === "allow" || resource !== "*") return { pattern, refusal: null };
  return { pattern, refusal: effect === "ask" ? cannotAsk(source) : `${source} denies it` };
}

function rulesOf({ source, name, value }: Permission): ToolRule[] {
  const effects = isRecord(value) ? value : { "*": value };
  return Object.entries(effects).map(([resource, effect]) => ruleOf(source, name, resource, effect));
}

function switchesIn({ source, values }: Settings): Permission[] {
  return Object.entries(mapAt(values, "tools")).map(([name, isOn]) => {
    return { source, name: V1_SWITCHES.get(name) ?? name, value: isOn === true ? "allow" : "deny" };
  });
}

function permissionsIn({ source, values }: Settings): Permission[] {
  const byName = typeof values.permission === "string" ? { "*": values.permission } : mapAt(values, "permission");
  return Object.entries(byName).map(([name, value]) => ({ source, name, value }));
}

/** A later value replaces an earlier one of the same name, but keeps the earlier one's place in the order. */
function merged(permissions: readonly Permission[]): Permission[] {
  const byName = new Map<string, Permission>();
  for (const later of permissions) {
    const earlier = byName.get(later.name)?.value;
    const value = isRecord(earlier) && isRecord(later.value) ? { ...earlier, ...later.value } : later.value;
    byName.set(later.name, { ...later, value });
  }
  return [...byName.values()];
}

/** Version 2 puts the rules of each file after those of the weaker ones. Both lists start with the weakest. */
export function rulesOfVersion2(files: readonly Settings[], agent: readonly Settings[]): ToolRule[] {
  const renamed = (older: Permission) => ({ ...older, name: V2_NAMES.get(older.name) ?? older.name });
  return [...files, ...agent].flatMap((settings) => {
    const { source, values } = settings;
    const older = [...switchesIn(settings), ...permissionsIn(settings)].map(renamed).flatMap(rulesOf);
    const own = mapsIn(values.permissions).map((rule) =>
      ruleOf(source, rule.action, rule.resource ?? "*", rule.effect)
    );
    return [...older, ...own];
  });
}

/** Version 1 merges the files key by key, and lets any file's `permission` beat any file's `tools`. */
export function rulesOfVersion1(files: readonly Settings[], agent: readonly Settings[]): ToolRule[] {
  // Version 1 refuses to start on `permissions`, so such settings were written for version 2.
  if ([...files, ...agent].some(({ values }) => values.permissions)) return rulesOfVersion2(files, agent);
  const general = merged([...files.flatMap(switchesIn), ...files.flatMap(permissionsIn)]);
  const agentsOwn = merged(agent.flatMap((settings) => [...switchesIn(settings), ...permissionsIn(settings)]));
  return [...general, ...agentsOwn].flatMap(rulesOf);
}
