import { isRecord } from "../../../../core/base/is_record.ts";
import { LIMITS } from "../../../../core/base/limits.ts";
import { rulesOfVersion1 } from "../../../../core/hosts/opencode/code/permission_rules.ts";
import type { ToolRule } from "../../../../core/model/code/tool_call.ts";
import { describeError } from "../../describe_error.ts";
import type { Unregister } from "../../registrations.ts";
import type { Owner, RegisteredCommand } from "../../registry.ts";
import { propertiesOf, type UserFunction, type UserObject } from "../../user_values.ts";
import { rewritePrompt } from "./prompt.ts";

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
/** What the user's files put in the configuration. slash reads those itself, so none of this counts as a plugin's. */
let fromFiles: UserObject | undefined;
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
    rewrite: (request, turn) => rewritePrompt(owner, template, request, turn),
  };
}

/** Registers the configuration's commands afresh. One that is new belongs to `editor`, and the rest keep their owners. */
function registerConfigCommands(editor: Owner): void {
  const previous = configCommands;
  configCommands = new Map();
  for (const { unregister } of previous.values()) unregister();
  for (const [name, definition] of Object.entries(propertiesOf(config.command))) {
    if (Object.hasOwn(propertiesOf(fromFiles?.command), name)) continue;
    if (!isRecord(definition) || typeof definition.template !== "string") continue;
    const owner = previous.get(name)?.owner ?? editor;
    const unregister = owner.host.commands.add(owner, name, templateCommand(owner, name, definition));
    configCommands.set(name, { owner, unregister });
  }
}

function skillPathsIn({ skills }: UserObject): unknown[] {
  return [Array.isArray(skills) ? skills : propertiesOf(skills).paths].flat();
}

/** Registers the folders in the configuration's `skills.paths` that are new. */
function registerSkillFolders(editor: Owner): void {
  const { skillFolders } = editor.host;
  for (const path of skillPathsIn(config)) {
    if (skillPathsIn(fromFiles ?? {}).includes(path)) continue;
    if (typeof path !== "string" || skillFolders.get(path)) continue;
    skillFolders.add(editor, path, { path, rewrite: (request, turn) => rewritePrompt(editor, {}, request, turn) });
  }
}

/** The `permission` of some settings, without the rules that the user's files had put there already. */
function addedPermission({ permission }: UserObject, { permission: original }: UserObject): unknown {
  const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  if (!isRecord(permission)) return isSame(permission, original) ? undefined : permission;
  const added = Object.entries(permission).filter(([name, rule]) => !isSame(rule, propertiesOf(original)[name]));
  return Object.fromEntries(added);
}

/** The rules that plugins have put in the configuration, for every agent and for the one that calls the tools. */
export function rulesOfPlugins(agent: string): ToolRule[] {
  const source = "a plugin's config hook";
  const agentsOwn = (settings: UserObject) => propertiesOf(propertiesOf(settings.agent)[agent]);
  const added = (
    now: UserObject,
    before: UserObject,
  ) => [{ source, values: { permission: addedPermission(now, before) } }];
  const original = fromFiles ?? {};
  return rulesOfVersion1(added(config, original), added(agentsOwn(config), agentsOwn(original)));
}

/** Runs a plugin's `config` hook. As in OpenCode, a hook that throws keeps its edits, and the plugin stays loaded. */
export async function runConfigHook(editor: Owner, hook: UserFunction): Promise<void> {
  if (!fromFiles) {
    fromFiles = { ...editor.file.settings };
    Object.assign(config, structuredClone(fromFiles));
  }
  try {
    await hook(config);
  } catch (error) {
    const cause = describeError(error, editor.registry.environment, editor.file.source);
    editor.warn(`its config hook failed: ${cause}`);
  }
  registerConfigCommands(editor);
  registerSkillFolders(editor);
}
