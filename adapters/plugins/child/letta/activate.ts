import { addDisposer, type Owner, ownHost } from "../registry.ts";
import { anyInterface, needsHost, requireFunction, type Written } from "../values.ts";
import { registerCommand } from "./commands.ts";
import { closePanel, openPanel } from "./panels.ts";
import { PERMISSION_HOOK, registerTool } from "./tools.ts";

const inert = (): void => {};
const inertRegistration = (): () => void => inert;

function permissionsFor(owner: Owner): object {
  const removers = new Map<unknown, () => void>();
  return {
    register(written: Written) {
      const check = requireFunction(written.check, "a permission's check");
      const isEnabled = typeof written.isEnabled === "function" ? written.isEnabled : () => true;
      const guard = (event: unknown, context: unknown) =>
        isEnabled(context) ? check.call(written, event, context) : undefined;
      return removers.set(written.id, ownHost(owner).hooks.add(owner, PERMISSION_HOOK, guard)).get(written.id);
    },
    unregister: (id: unknown) => removers.get(id)?.(),
  };
}

function lettaFor(owner: Owner): object {
  const { registry: { surroundings, parent, ending }, file } = owner;
  const { commands, tools } = ownHost(owner);
  const client = anyInterface((path) => needsHost(`letta.client.${path.join(".")}`, "Letta server"));
  const say = (text: unknown) => void parent("note", `${file.source}: ${text}`).catch(inert);
  return {
    capabilities: {
      commands: true,
      tools: true,
      permissions: true,
      providers: false,
      events: { lifecycle: false, tools: false, turns: false, compact: false, llm: false },
      ui: { panels: surroundings.hasPanels },
    },
    commands: {
      register: (written: Written) => registerCommand(owner, written),
      unregister: (id: string) => commands.withdraw(owner, id),
    },
    tools: {
      register: (written: Written) => registerTool(owner, written),
      unregister: (name: string) => tools.withdraw(owner, name),
    },
    permissions: permissionsFor(owner),
    events: { on: inertRegistration, off: inert },
    ui: {
      openPanel: (options: Written) => openPanel(owner, options),
      closePanel: (id: unknown) => closePanel(owner, id),
      notify: say,
      setStatus: inert,
      clearStatus: inert,
      setStatuslineRenderer: inert,
    },
    diagnostics: { report: ({ message }: Written) => say(message) },
    providers: { register: inertRegistration, unregister: inert },
    registerProvider: inertRegistration,
    unregisterProvider: inert,
    client,
    getClient: () => Promise.resolve(client),
    signal: ending.signal,
  };
}

export async function activateMod(exports: Written, owner: Owner): Promise<void> {
  const activate = typeof exports.default === "function" ? exports.default : exports.activate;
  addDisposer(owner, await requireFunction(activate, "a mod's default export, or its `activate`,")(lettaFor(owner)));
}
