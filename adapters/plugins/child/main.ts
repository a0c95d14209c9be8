import type { ChildMethods, CodeFile, ParentMethods, Surroundings } from "../../../core/model/plugin_protocol.ts";
import { onExit } from "../../process/exit.ts";
import { within } from "../../process/time.ts";
import { IS_WINDOWS } from "../../process/which.ts";
import { write } from "../../terminal/output.ts";
import { childInput } from "../child_input.ts";
import { framesOf, readFrames } from "../framing.ts";
import { createPeer, type Handlers, type Turn } from "../peer.ts";
import { blamed } from "./blame.ts";
import { installBun } from "./bun.ts";
import { containFaults, loadingAs } from "./contain.ts";
import { makeEnvironmentsExact } from "./exact_environment.ts";
import { imported, importFile } from "./loader.ts";
import { createRegistry, inventoryOf, type Owner, type Registry, toolsOf } from "./registry.ts";

const DISPOSER_SECONDS = 3;

/** Each gives a file's exports the interface that they were written against. */
const APIS: Record<CodeFile["api"], () => Promise<(exports: Record<string, unknown>, owner: Owner) => Promise<void>>> =
  {
    mod: async () => (await import("./letta/activate.ts")).activateMod,
    plugin: async () => (await import("./opencode/plugin.ts")).activatePlugin,
    tools: async () => (await import("./opencode/v1.ts")).activateToolFile,
  };

function handlersFor(registry: () => Registry, start: (surroundings: Surroundings) => void): Handlers<ChildMethods> {
  const commandOf = ({ host, name }: { host: string; name: string }) =>
    registry().hosts(host).commands.current().get(name)!;

  /** A call that waited behind a long computation may have a cancellation behind it, which is not read yet. */
  async function requireStillWanted({ signal }: Turn): Promise<void> {
    await registry().parent("ping", null);
    signal.throwIfAborted();
  }

  return {
    start: (surroundings) => (start(surroundings), null),
    async load(file, { progress }) {
      const owner: Owner = {
        file,
        registry: registry(),
        failed: false,
        warn: (text) => progress({ kind: "warning", text: `${file.source}: ${text}` }),
      };
      const activate = await APIS[file.api]();
      try {
        const load = async () => await activate(await importFile(file.path, registry().surroundings), owner);
        await blamed(owner, "", () => loadingAs(file.path, load));
      } catch (error) {
        owner.failed = true;
        throw error;
      }
      return null;
    },
    describe: async () => ({ ...await inventoryOf(registry()), imported }),
    runCommand(invocation, turn) {
      const { owner, value } = commandOf(invocation);
      return blamed(owner, `/${invocation.name} failed: `, () => value.run!(invocation, turn));
    },
    rewrite(call) {
      const { owner, value } = commandOf(call);
      return blamed(owner, `/${call.name} failed: `, () => value.rewrite?.(call) ?? call.prompt);
    },
    async callTool({ name, input, caller }, turn) {
      const { callTool } = await import("./call_tool.ts");
      await requireStillWanted(turn);
      return await callTool(toolsOf(registry()).get(name)!, input, { ...turn, caller });
    },
    async execute({ script, caller }, turn) {
      const { execute } = await import("./code_mode.ts");
      await requireStillWanted(turn);
      return await execute(script, registry(), { ...turn, caller });
    },
    ping: () => null,
    async dispose() {
      registry().ending.abort();
      for (const { owner, dispose } of registry().disposers.splice(0).reverse()) {
        const late = () => new Error(`it took more than ${DISPOSER_SECONDS} s`);
        const limited = () => within(Promise.resolve().then(dispose), DISPOSER_SECONDS, late);
        await blamed(owner, "a disposer failed: ", limited).catch((error) => registry().parent("note", error.message));
      }
      return null;
    },
  };
}

/** Serves the slash that started this process, until that closes the pipe. */
export async function serve(secret: string): Promise<void> {
  let registry: Registry;
  const start = (surroundings: Surroundings) => registry = createRegistry(surroundings, peer.call);
  const peer = createPeer<ChildMethods, ParentMethods>(
    handlersFor(() => registry, start),
    (json) => {
      for (const frame of framesOf(secret, json)) write(Deno.stdout, frame);
    },
  );
  containFaults(() => registry);
  installBun();
  makeEnvironmentsExact();
  // With a listener, a signal takes effect between two steps, and so leaves no file half written.
  onExit(() => {});
  await readFrames(childInput(), secret, peer.receive, () => {});
  // The pipe closes first only if slash was killed, and then no one else will end what users' code has started.
  if (!IS_WINDOWS) Deno.kill(-Deno.pid, "SIGKILL");
}
