import { join } from "node:path";
import { orWarn } from "../../../base/or_warn.ts";
import { type Asking, inspect } from "../../../base/questions.ts";
import { child, type Fields, flagField, textField } from "../../../formats/fields.ts";
import type { AgentInfo } from "../../../model/code/plugin_protocol.ts";
import { walk } from "../../../workspace/walk.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { AGENT_FOLDERS, builtInModes, definitionsInFolder, definitionsInJson, findAgent } from "../agents.ts";
import { type Configuration, configurations, readJsonIfMentions } from "../configuration.ts";
import { OPENCODE } from "../edition.ts";

const BUILT_IN_MODES = builtInModes(OPENCODE);
const KEYS = ["mode", "description", "hidden", "disable", "disabled"];
const HIDDEN_BUILT_INS = ["title", "summary", "compaction"];

function* idsIn(configuration: Configuration, workspace: Workspace): Asking<string[]> {
  if (!configuration.isFolder) {
    const fields = yield* readJsonIfMentions(configuration, '"agent', workspace);
    return fields ? ["agents", "agent"].flatMap((key) => Object.keys(child(fields, key)?.values ?? {})) : [];
  }
  const ids: string[] = [];
  for (const folder of AGENT_FOLDERS) {
    const path = join(configuration.path, folder);
    const found = yield* inspect(path);
    const entries = found?.kind === "folder" ? yield* walk({ path, real: found.real }, {}) : [];
    ids.push(...entries.flatMap(({ relative }) => /^(.+)\.md$/.exec(relative)?.[1] ?? []));
  }
  return ids;
}

/** Describes one agent, or gives null for one that is turned off. */
function* describeAgent(id: string, workspace: Workspace): Asking<AgentInfo | null> {
  const definitions: Fields[] = [];
  for (const configuration of configurations(workspace)) {
    if (configuration.isFolder) definitions.push(...yield* definitionsInFolder(configuration, id, workspace, KEYS));
    else definitions.push(...yield* definitionsInJson(configuration, id, workspace));
  }
  function strongest<T>(read: (fields: Fields, key: string) => T | null, key: string): T | undefined {
    return definitions.flatMap((fields) => read(fields, key) ?? [])[0] as T | undefined;
  }
  if (strongest(flagField, "disabled") ?? strongest(flagField, "disable")) return null;
  return {
    id,
    name: BUILT_IN_MODES.has(id) ? id[0]!.toUpperCase() + id.slice(1) : id,
    description: strongest(textField, "description"),
    mode: strongest(textField, "mode") ?? BUILT_IN_MODES.get(id) ?? "primary",
    hidden: strongest(flagField, "hidden") ?? HIDDEN_BUILT_INS.includes(id),
    model: (yield* findAgent(id, workspace))?.model ?? null,
  };
}

/** The agents that are built into OpenCode, and those that its configuration defines. */
export function* listAgents(workspace: Workspace): Asking<AgentInfo[]> {
  const ids: string[] = [...BUILT_IN_MODES.keys()];
  for (const configuration of configurations(workspace)) ids.push(...yield* idsIn(configuration, workspace));
  const agents: AgentInfo[] = [];
  for (const id of new Set(ids)) {
    const agent = yield* orWarn(describeAgent(id, workspace), `the agent "${id}" is left out`);
    if (agent) agents.push(agent);
  }
  return agents;
}
