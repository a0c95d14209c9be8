import { join } from "node:path";
import { collect } from "../../base/collect.ts";
import { orWarn } from "../../base/or_warn.ts";
import type { Asking } from "../../base/questions.ts";
import { child, type Fields, textField } from "../../formats/fields.ts";
import { readMarkdown } from "../../formats/front_matter.ts";
import type { AgentDefinition } from "../../model/command.ts";
import { readHostFile } from "../../workspace/read_source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fieldsOfJsonc } from "../shared/records.ts";
import { modelField, withVariant } from "./commands.ts";
import { type Configuration, configurations, readConfigurationFile } from "./configuration.ts";
import { type Edition, OPENCODE } from "./edition.ts";
import { resolveFields } from "./substitute.ts";

const KEYS = ["mode", "model", "variant"];
/** The folders of agent files, strongest first. An agent in a folder of modes is always a primary one. */
export const AGENT_FOLDERS = ["modes", "mode", "agents", "agent"];

/** The mode of each built-in agent, by its id. */
export function builtInModes({ primaryAgents }: Edition): Map<string, "primary" | "subagent"> {
  return new Map([
    ...[...primaryAgents, "title", "summary", "compaction"].map((id) => [id, "primary"] as const),
    ...["general", "explore"].map((id) => [id, "subagent"] as const),
  ]);
}

/** What the definitions read so far say of an agent. The first to set a field wins. */
interface MergedAgent {
  source?: string;
  mode?: string | null;
  model?: string | null;
  variant?: string | null;
}

/** The front matter of an agent's files in one configuration folder, strongest first. */
export function* definitionsInFolder(
  { path, trustScope }: Configuration,
  id: string,
  workspace: Workspace,
  keys: readonly string[] = KEYS,
): Asking<Fields[]> {
  const leavesFolder = id.split(/[\\/]/).includes("..");
  const found: Fields[] = [];
  for (const folder of leavesFolder ? [] : AGENT_FOLDERS) {
    const file = yield* readHostFile(workspace, trustScope, join(path, folder, `${id}.md`));
    if (!file) continue;
    const { fields } = yield* readMarkdown(file, keys);
    found.push(folder.startsWith("mode") ? { ...fields, values: { ...fields.values, mode: "primary" } } : fields);
  }
  return found;
}

export function* definitionsInJson(configuration: Configuration, id: string, workspace: Workspace): Asking<Fields[]> {
  const file = yield* readConfigurationFile(configuration, workspace);
  if (!file?.text.includes(id)) return [];
  const fields = yield* fieldsOfJsonc(file);
  const agents = ["agents", "agent"].flatMap((key) => child(fields, key, id) ?? []);
  return yield* collect(agents, (agent) => resolveFields(agent, KEYS, workspace));
}

function* mergeInto(agent: MergedAgent, configuration: Configuration, id: string, workspace: Workspace): Asking<void> {
  const definitionsIn = configuration.isFolder ? definitionsInFolder : definitionsInJson;
  for (const fields of yield* definitionsIn(configuration, id, workspace)) {
    agent.source ??= fields.file.source;
    agent.mode ??= textField(fields, "mode");
    agent.variant ??= textField(fields, "variant");
    agent.model ??= modelField({ ...fields, values: { ...fields.values, variant: agent.variant } });
  }
}

/** Finds an agent. Unlike those of a command, the definitions of one agent merge field by field. */
export function* findAgent(
  id: string,
  workspace: Workspace,
  edition: Edition = OPENCODE,
): Asking<AgentDefinition | null> {
  const agent: MergedAgent = {};
  for (const configuration of configurations(workspace, edition)) {
    yield* orWarn(mergeInto(agent, configuration, id, workspace), `what it says of the agent "${id}" is left out`);
  }
  const { source = null, model = null, variant = null, mode } = agent;
  const builtInMode = builtInModes(edition).get(id);
  if (!source && !builtInMode) return null;
  return { model: withVariant(model, variant), isSubagent: (mode ?? builtInMode) === "subagent", source };
}
