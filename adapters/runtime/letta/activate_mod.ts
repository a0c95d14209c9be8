import type { Owner } from "../registry.ts";
import { rejectWithoutHost, stubApi } from "../unavailable.ts";
import { isFunction, requireFunction, type UserObject } from "../user_values.ts";
import { unregister } from "./check_registration.ts";
import { registerCommand } from "./commands.ts";
import { notify, report, reportDiagnostic } from "./diagnostics.ts";
import { createEventsApi } from "./events.ts";
import { closePanel, openPanel } from "./panels.ts";
import { createPermissionsApi } from "./permissions.ts";
import { registerTool } from "./tools.ts";

function doNothing(): void {}

function capabilitiesOf(owner: Owner): object {
  const { hasConversation, hasPanels } = owner.registry.environment;
  return {
    commands: true,
    tools: true,
    permissions: true,
    providers: false,
    events: { lifecycle: hasConversation, tools: true, turns: hasConversation, compact: false, llm: false },
    ui: { panels: hasPanels },
  };
}

/** The `letta` object that a mod is activated with. */
function createLettaApi(owner: Owner): object {
  const client = stubApi((path) => rejectWithoutHost(`letta.client.${path.join(".")}`, "Letta server"));
  const withdrawn = (name: string) => () => report(owner, `Letta has withdrawn letta.ui.${name}; use openPanel`);
  function registerProvider(name: unknown): () => void {
    report(owner, `the provider "${name}" is left out, since slash does not call models itself`);
    return doNothing;
  }
  return {
    capabilities: capabilitiesOf(owner),
    commands: {
      register: (definition: UserObject) => registerCommand(owner, definition),
      unregister: (id: string) => unregister(owner, "commands", id),
    },
    tools: {
      register: (definition: UserObject) => registerTool(owner, definition),
      unregister: (name: string) => unregister(owner, "tools", name),
    },
    permissions: createPermissionsApi(owner),
    events: createEventsApi(owner),
    ui: {
      openPanel: (options: UserObject) => openPanel(owner, options),
      closePanel: (id: unknown) => closePanel(owner, id),
      notify: (message: string) => notify(owner, message),
      setStatus: withdrawn("setStatus"),
      clearStatus: withdrawn("clearStatus"),
      setStatuslineRenderer: withdrawn("setStatuslineRenderer"),
    },
    diagnostics: { report: (diagnostic: unknown) => reportDiagnostic(owner, diagnostic) },
    providers: { register: registerProvider, unregister: doNothing },
    registerProvider,
    unregisterProvider: doNothing,
    client,
    getClient: () => Promise.resolve(client),
    signal: owner.registry.shutdown.signal,
  };
}

/** Calls a mod's `activate` function. If that returns a function, it is kept as the mod's disposer. */
export async function activateMod(exports: UserObject, owner: Owner): Promise<void> {
  const exported = isFunction(exports.default) ? exports.default : exports.activate;
  const activate = requireFunction(exported, "a mod's default export, or its `activate`,");
  const dispose = await activate(createLettaApi(owner));
  owner.registry.addDisposer(owner, dispose);
}
