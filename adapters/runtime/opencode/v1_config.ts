import { isRecord } from "../../../core/base/is_record.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import { rulesOfVersion1 } from "../../../core/hosts/opencode/permission_rules.ts";
import type { ToolRule } from "../../../core/model/plugin_protocol.ts";
import { describeError } from "../describe_error.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner, RegisteredCommand } from "../registry.ts";
import { propertiesOf, type UserFunction, type UserObject } from "../user_values.ts";
import { rewritePrompt } from "./v1_prompt.ts";

/** The one configuration that every plugin's `config` hook may edit. */
const config: UserObject = {
  command: {},
  agent: {},
  mode: {},
  plugin: [],
  mcp: {},
  provider: {},
  permission: {},
  tools: {},
};
/** For each of the configuration's commands, the file that added it and how to take it back. */
let configCommands = new Map<string, { owner: Owner; unregister: Unregister }>();

function templateCommand(owner: Owner, name: string, definition: UserObject): RegisteredCommand {
  const agents = propertiesOf(config.agent);
  const agent = propertiesOf(agents[String(definition.agent)]);
  // The command's agent supplies the defaults for these two fields.
  const template = { model: agent.model, subtask: agent.mode === "subagent" ? true : undefined, ...definition };
  return {
    name,
    description: typeof definition.description === "string" ? definition.description : null,
    hint: null,
    seconds: LIMITS.runSeconds,
    template,
    rewrite: (request) => rewritePrompt(owner, template, request),
  };
}

/** Registers the configuration's commands afresh. One that is new belongs to `editor`, and the rest keep their owners. */
function registerConfigCommands(editor: Owner): void {
  const previous = configCommands;
  configCommands = new Map();
  for (const { unregister } of previous.values()) unregister();
  for (const [name, definition] of Object.entries(propertiesOf(config.command))) {
    if (!isRecord(definition) || typeof definition.template !== "string") continue;
    const owner = previous.get(name)?.owner ?? editor;
    const unregister = owner.host.commands.add(owner, name, templateCommand(owner, name, definition));
    configCommands.set(name, { owner, unregister });
  }
}

/** Registers the folders in the configuration's `skills.paths` that are new. */
function registerSkillFolders(editor: Owner): void {
  const { skillFolders } = editor.host;
  const paths = Array.isArray(config.skills) ? config.skills : propertiesOf(config.skills).paths;
  for (const path of Array.isArray(paths) ? paths : []) {
    if (typeof path === "string" && !skillFolders.get(path)) skillFolders.add(editor, path, path);
  }
}

/** The rules that plugins have put in the configuration, for every agent and for the one that calls the tools. */
export function rulesOfPlugins(agent: string): ToolRule[] {
  const source = "a plugin's config hook";
  const agentsOwn = propertiesOf(propertiesOf(config.agent)[agent]);
  const permissionOf = ({ permission }: UserObject) => [{ source, values: { permission } }];
  return rulesOfVersion1(permissionOf(config), permissionOf(agentsOwn));
}

/** Runs a plugin's `config` hook. As in OpenCode, a hook that throws keeps its edits, and the plugin stays loaded. */
export async function runConfigHook(editor: Owner, hook: UserFunction): Promise<void> {
  try {
    await hook(config);
  } catch (error) {
    const cause = describeError(error, editor.registry.environment, editor.file.source);
    editor.warn(`its config hook failed: ${cause}`);
  }
  registerConfigCommands(editor);
  registerSkillFolders(editor);
}
