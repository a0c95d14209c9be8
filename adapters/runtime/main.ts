import type { ChildMethods, ParentMethods } from "../../core/model/code/plugin_methods.ts";
import { onExit } from "../process/exit.ts";
import { IS_WINDOWS } from "../process/which.ts";
import { write } from "../terminal/output.ts";
import { childInput } from "../plugins/child_input.ts";
import { framesOf, readFrames } from "../plugins/framing.ts";
import { type Handlers, Peer } from "../plugins/peer.ts";
import { Bun } from "./bun/mod.ts";
import { containFaults } from "./contain_faults.ts";
import { callTool, dispose, execute, load, prepare, rewrite, runCommand } from "./handlers.ts";
import { inventoryOf, toolsForModel } from "./inventory.ts";
import { finishSideQuestions } from "./letta/commands.ts";
import { fireEvent } from "./letta/conversation_events.ts";
import { showAllDiagnostics } from "./letta/diagnostics.ts";
import { refreshPanels } from "./letta/panels.ts";
import { Registry } from "./registry.ts";
import { useScriptRuntime } from "./script_runtime.ts";

/** The child process's whole program. It serves the slash that started it, until that closes the pipe. */
export async function serve(secret: string): Promise<void> {
  // The first message is always `start`, which sets this.
  let registry: Registry;

  const handlers: Handlers<ChildMethods> = {
    start(environment) {
      registry = new Registry(environment, peer.call);
      containFaults(registry);
    },
    prepare,
    load: (file, turn) => load(registry, file, turn),
    describe: () => inventoryOf(registry),
    describeForModel: (ruleLists) => toolsForModel(registry, ruleLists),
    runCommand: (call, turn) => runCommand(registry, call, turn),
    rewrite: (request, turn) => rewrite(registry, request, turn),
    callTool: ({ name, input, policy }, turn) => callTool(registry, name, input, { ...turn, ...policy }),
    fireEvent: (event, turn) => fireEvent(registry, event, turn),
    setLiveRouting(routing) {
      registry.liveRouting = routing;
    },
    showDiagnostics: showAllDiagnostics,
    execute: ({ script, policy }, turn) => execute(registry, script, { ...turn, ...policy }),
    refreshPanels,
    finishSideQuestions,
    ping() {},
    dispose: (_nothing, turn) => dispose(registry, turn),
  };
  const peer = new Peer<ChildMethods, ParentMethods>(handlers, (json) => {
    for (const frame of framesOf(secret, json)) write(Deno.stdout, frame);
  });

  Object.assign(globalThis, { Bun });
  useScriptRuntime();
  // With a listener, a signal takes effect between two steps, and so leaves no file half written.
  onExit(() => {});
  await readFrames(childInput(), secret, peer.receive, () => {});
  // The pipe closes first only if slash was killed, and then no one else will end what users' code has started.
  if (!IS_WINDOWS) Deno.kill(-Deno.pid, "SIGKILL");
}
