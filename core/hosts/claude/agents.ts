import { below } from "../../base/paths.ts";
import type { Asking } from "../../base/questions.ts";
import type { SourceFile } from "../../base/source.ts";
import { readMarkdown } from "../../formats/front_matter.ts";
import type { AgentDefinition } from "../../model/command.ts";
import { type HostFolder, isInForce, projectFolders, withMainCheckout } from "../../model/place.ts";
import { readEach } from "../../workspace/read_source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { installedPlugins } from "./installed.ts";
import { claudeHome, modelOf } from "./reader.ts";

const BUILT_IN = /^(general-purpose|explore|plan)$/i;

function* agentIn(folder: HostFolder, name: string, workspace: Workspace): Asking<AgentDefinition | null> {
  function* readIfNamed(file: SourceFile): Asking<AgentDefinition | null> {
    if (!file.text.includes(name)) return null;
    const { fields } = yield* readMarkdown(file, ["name", "model"], { dropsJunk: true });
    return fields.values.name === name ? { model: modelOf(fields), isSubagent: false, source: file.source } : null;
  }
  for (const agents of withMainCheckout({ ...folder, path: below(folder.path, "agents") }, workspace)) {
    if (!(yield* isInForce(agents))) continue;
    const [agent] = yield* readEach(workspace, agents.trustScope, agents.path, readIfNamed);
    if (agent) return agent;
  }
  return null;
}

/** Finds an agent by its `name`. Unlike with commands, the project's beats the user's. A plugin's is `PLUGIN:NAME`. */
export function* findClaudeAgent(id: string, workspace: Workspace): Asking<AgentDefinition | null> {
  for (const folder of [...projectFolders(workspace, ".claude"), claudeHome(workspace)]) {
    const agent = yield* agentIn(folder, id, workspace);
    if (agent) return agent;
  }
  for (const { name, folder, off } of id.includes(":") ? yield* installedPlugins(workspace) : []) {
    if (off || !id.startsWith(`${name}:`)) continue;
    const agent = yield* agentIn(folder, id.slice(name.length + 1), workspace);
    if (agent) return agent;
  }
  return BUILT_IN.test(id) ? { model: null, isSubagent: false, source: null } : null;
}
