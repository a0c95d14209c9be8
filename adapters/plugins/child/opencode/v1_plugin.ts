import { createShell } from "../bun/shell.ts";
import type { Owner } from "../registry.ts";
import { isFunction, propertiesOf, type UserObject } from "../user_values.ts";
import { createClient, MESSAGES_HOOK } from "./v1_client.ts";
import { runConfigHook } from "./v1_config.ts";
import { addV1Tool } from "./v1_tools.ts";

/** The hooks that slash runs round a tool or a command. */
const CALL_HOOKS = ["tool.execute.before", "tool.execute.after", "command.execute.before", MESSAGES_HOOK];

function createPluginInput(owner: Owner): object {
  const { cwd, project } = owner.registry.environment;
  return {
    directory: cwd,
    worktree: project,
    project: { id: project, worktree: project },
    $: createShell(),
    serverUrl: new URL("http://localhost:0"),
    client: createClient(owner),
    experimental_workspace: { register() {} },
  };
}

async function registerHooks(owner: Owner, hooks: UserObject): Promise<void> {
  for (const [name, tool] of Object.entries(propertiesOf(hooks.tool))) addV1Tool(owner, name, tool);
  for (const name of CALL_HOOKS) {
    const hook = hooks[name];
    if (isFunction(hook)) owner.host.hooks.add(owner, name, hook.bind(hooks));
  }
  if (isFunction(hooks.config)) await runConfigHook(owner, hooks.config.bind(hooks));
  owner.registry.addDisposer(owner, hooks.dispose);
}

/**
 * Activates the plugins of one file that is written for version 1 of the API, in which a plugin is a function that
 * returns its hooks. A function that is exported under two names is called once.
 */
export async function activateV1Plugins(exported: readonly unknown[], owner: Owner): Promise<void> {
  const input = createPluginInput(owner);
  for (const plugin of new Set(exported.filter(isFunction))) {
    const hooks = await plugin(input, owner.file.options);
    await registerHooks(owner, propertiesOf(hooks));
  }
}
