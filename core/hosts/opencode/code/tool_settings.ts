// Reads the settings by which OpenCode keeps tools from its model.
import { asFailure, Failure } from "../../../base/failure.ts";
import { type Asking, isTrusted, warn } from "../../../base/questions.ts";
import type { ToolRuleList } from "../../../model/code/tool_call.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { fieldsOfJsonc, mapAt } from "../../shared/records.ts";
import { definitionsInFolder } from "../agents.ts";
import {
  type Configuration,
  configurations,
  configurationsOfVersion1,
  readConfigurationFile,
} from "../configuration.ts";
import { rulesOfVersion1, rulesOfVersion2, type Settings, VERSION_1, VERSION_2 } from "./permission_rules.ts";

const KEYS = ["tools", "permission", "permissions"];
const MENTIONS_RULES = /tools|permission|default_agent/;
const PERMISSION_VARIABLE = "OPENCODE_PERMISSION";

/** Null for a folder, and for a file that is missing or cannot hold a rule. A broken file fails. */
function* readSettings(configuration: Configuration, workspace: Workspace): Asking<Settings | null> {
  if (configuration.isFolder) return null;
  const file = yield* readConfigurationFile(configuration, workspace);
  if (!file || !MENTIONS_RULES.test(file.text)) return null;
  return { source: file.source, values: (yield* fieldsOfJsonc(file)).values };
}

/** What the files say in general, and what they say of the agent, each from the weakest to the strongest. */
function* readAll(
  strongestFirst: readonly Configuration[],
  namedAgent: string | undefined,
  workspace: Workspace,
): Asking<{ files: Settings[]; agent: Settings[] }> {
  const byConfiguration = new Map<Configuration, Settings | null>();
  for (const each of strongestFirst.toReversed()) byConfiguration.set(each, yield* readSettings(each, workspace));
  const files = [...byConfiguration.values()].filter((settings) => settings !== null);
  const id = namedAgent ??
    String(files.findLast(({ values }) => values.default_agent)?.values.default_agent ?? "build");

  const agent: Settings[] = [];
  for (const [configuration, settings] of byConfiguration) {
    if (settings) {
      const definitions = ["agent", "mode", "agents"].map((key) => mapAt(mapAt(settings.values, key), id));
      agent.push(...definitions.map((values) => ({ source: settings.source, values })));
    } else if (configuration.isFolder) {
      const definitions = yield* definitionsInFolder(configuration, id, workspace, KEYS);
      agent.push(...definitions.reverse().map(({ file, values }) => ({ source: file.source, values })));
    }
  }
  return { files, agent };
}

/** Only version 1 reads this variable. */
function settingsInVariable(workspace: Workspace): Settings {
  try {
    const permission: unknown = JSON.parse(workspace.env(PERMISSION_VARIABLE) || "{}");
    return { source: PERMISSION_VARIABLE, values: { permission } };
  } catch {
    throw new Failure(`${PERMISSION_VARIABLE} is not JSON`);
  }
}

function* readLists(
  counts: (configuration: Configuration) => boolean,
  agent: string | undefined,
  workspace: Workspace,
): Asking<ToolRuleList[]> {
  const v1 = yield* readAll(configurationsOfVersion1(workspace).filter(counts), agent, workspace);
  const v2 = yield* readAll(configurations(workspace).filter(counts), agent, workspace);
  return [
    { api: VERSION_1, rules: rulesOfVersion1([...v1.files, settingsInVariable(workspace)], v1.agent) },
    { api: VERSION_2, rules: rulesOfVersion2(v2.files, v2.agent) },
  ];
}

function* untrustedOwners(workspace: Workspace): Asking<Set<string>> {
  const projects = configurations(workspace).filter(({ trustScope }) => trustScope.kind === "project");
  const owners = new Set(projects.map(({ trustScope }) => trustScope.owner));
  for (const owner of owners) if (yield* isTrusted(owner)) owners.delete(owner);
  return owners;
}

/** The rules for an agent, or else for the default agent. Settings that cannot be read refuse every tool. */
export function* readToolRules(agent: string | undefined, workspace: Workspace): Asking<ToolRuleList[]> {
  try {
    const lists = yield* readLists(() => true, agent, workspace);
    const untrusted = yield* untrustedOwners(workspace);
    if (!untrusted.size) return lists;
    // An untrusted project may withhold a tool, but may not give back one that the user withholds.
    const isTrustedSource = ({ trustScope }: Configuration) =>
      trustScope.kind === "user" || !untrusted.has(trustScope.owner);
    return [...lists, ...yield* readLists(isTrustedSource, agent, workspace)];
  } catch (error) {
    const { message } = asFailure(error);
    yield* warn(`${message}; OpenCode's tools are left out, since its settings may withhold them`);
    const rules = [{ pattern: "*", refusal: `settings that may deny it cannot be read: ${message}` }];
    return [{ api: VERSION_1, rules }, { api: VERSION_2, rules }];
  }
}
