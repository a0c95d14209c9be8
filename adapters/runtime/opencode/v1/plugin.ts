import { join } from "node:path";
import { inspectPath } from "../../../fs/files.ts";
import { createShell } from "../../bun/shell.ts";
import type { Owner } from "../../registry.ts";
import { isFunction, propertiesOf, type UserFunction, type UserObject } from "../../user_values.ts";
import { addHook } from "../hooks.ts";
import { createClient } from "./client.ts";
import { runConfigHook } from "./config.ts";
import { MESSAGES_HOOK } from "./prompt.ts";
import { addV1Tool } from "./tools.ts";

/** The hooks that slash runs round a tool or a command. */
const CALL_HOOKS = [
  "tool.execute.before",
  "tool.execute.after",
  "command.execute.before",
  "chat.message",
  MESSAGES_HOOK,
];

function describeProject(root: string): object {
  const now = Date.now();
  return {
    // Plugins store their data under this id, so it must never change.
    id: root,
    worktree: root,
    vcs: inspectPath(join(root, ".git")) ? "git" : undefined,
    sandboxes: [],
    time: { created: now, updated: now },
  };
}

function createPluginInput(owner: Owner): object {
  const { cwd, project } = owner.registry.environment;
  return {
    directory: cwd,
    worktree: project,
    project: describeProject(project),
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
    if (isFunction(hook)) addHook(owner, name, hook.bind(hooks));
  }
  if (isFunction(hooks.config)) await runConfigHook(owner, hooks.config.bind(hooks));
  if (isFunction(hooks.dispose)) owner.registry.addDisposer(owner, hooks.dispose.bind(hooks));
}

/** The function that starts a plugin: the export itself, or its `server`. It is null for any other export. */
function serverOf(exported: unknown): UserFunction | null {
  if (isFunction(exported)) return exported;
  const { server } = propertiesOf(exported);
  return isFunction(server) ? server.bind(exported) : null;
}

/**
 * Activates the plugins of one file that is written for version 1 of the API, in which a plugin is a function that
 * returns its hooks. A function that is exported under two names is called once.
 */
export async function activateV1Plugins(exported: readonly unknown[], owner: Owner): Promise<void> {
  const input = createPluginInput(owner);
  const started: unknown[] = [];
  for (const plugin of new Set(exported)) {
    const server = serverOf(plugin);
    if (server) started.push(await server(input, owner.file.options));
  }
  for (const hooks of started) await registerHooks(owner, propertiesOf(hooks));
}
