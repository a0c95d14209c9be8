import { VERSION } from "../../../core/base/version.ts";
import type { Unregister } from "../registrations.ts";
import type { Owner } from "../registry.ts";
import { rejectWithoutHost, stubApi } from "../unavailable.ts";
import type { UserFunction, UserObject } from "../user_values.ts";
import { addHook } from "./hooks.ts";
import { addCommand, createSessionApi } from "./v2_session.ts";
import { createStorage } from "./v2_storage.ts";
import { createToolEditor, listTools } from "./v2_tools.ts";

const REGISTERING_METHODS = new Set(["transform", "hook", "register"]);

/** What a plugin gets back when it registers something: an object whose `dispose` takes that back. */
function registration(undoSteps: readonly Unregister[] = []): Promise<object> {
  function dispose(): Promise<void> {
    for (const undo of undoSteps) undo();
    return Promise.resolve();
  }
  return Promise.resolve({ dispose });
}

/** Answers a call that slash does not implement. Registering and reloading have no effect, and the rest rejects. */
function callUnimplemented(path: readonly string[]): unknown {
  const method = path.at(-1)!;
  if (REGISTERING_METHODS.has(method)) return registration();
  if (method === "reload") return Promise.resolve();
  return rejectWithoutHost(`ctx.${path.join(".")}`, "OpenCode");
}

/** Makes a `hook` method, which registers the hooks that slash runs and ignores any other. */
function hookMethod(owner: Owner, supported: readonly string[]): (name: string, hook: UserFunction) => Promise<object> {
  return (name, hook) => registration(supported.includes(name) ? [addHook(owner, name, hook)] : []);
}

/** Makes a `transform` method, which calls the plugin's function with an editor that records how to undo each change. */
function transformMethod(createEditor: (undoSteps: Unregister[]) => object): (edit: UserFunction) => Promise<object> {
  return async (edit) => {
    const undoSteps: Unregister[] = [];
    await edit(createEditor(undoSteps));
    return registration(undoSteps);
  };
}

function createToolApi(owner: Owner): object {
  return {
    transform: transformMethod((undoSteps) => createToolEditor(owner, undoSteps)),
    hook: hookMethod(owner, ["execute.before", "execute.after"]),
    list: () => Promise.resolve(listTools(owner)),
  };
}

function createCommandApi(owner: Owner): object {
  return {
    transform: transformMethod((undoSteps) => ({
      add(definition: UserObject) {
        undoSteps.push(addCommand(owner, definition));
      },
    })),
    list() {
      const commands = [...owner.host.commands.current().values()];
      return Promise.resolve(commands.map(({ value }) => ({ name: value.name, description: value.description })));
    },
  };
}

/** A stream that gives no event, and ends when one of the signals is aborted. */
function emptyEventStream(signals: readonly (AbortSignal | undefined)[]): AsyncIterable<never> {
  const ended = new Promise<IteratorResult<never>>((resolve) => {
    const end = () => resolve({ done: true, value: undefined });
    for (const signal of signals) {
      if (signal?.aborted) end();
      else signal?.addEventListener("abort", end);
    }
  });
  return { [Symbol.asyncIterator]: () => ({ next: () => ended }) };
}

/** The `ctx` that the `setup` of a version 2 plugin is called with. */
export function createV2Context(owner: Owner, pluginId: string): unknown {
  const { cwd, project, stateFolder } = owner.registry.environment;
  const withStubs = (name: string, implemented: object) => stubApi(callUnimplemented, implemented, [name]);
  const subscribe = (options?: { signal?: AbortSignal }) =>
    emptyEventStream([options?.signal, owner.registry.shutdown.signal]);
  return stubApi(callUnimplemented, {
    app: { name: "slash", version: VERSION, channel: "latest" },
    location: { directory: cwd, project: { id: project, directory: project, canonical: project } },
    options: owner.file.options ?? {},
    storage: createStorage(pluginId, stateFolder),
    tool: withStubs("tool", createToolApi(owner)),
    command: withStubs("command", createCommandApi(owner)),
    session: withStubs("session", { ...createSessionApi(owner), hook: hookMethod(owner, ["prompt", "context"]) }),
    event: withStubs("event", { subscribe }),
  });
}
