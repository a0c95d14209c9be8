import { VERSION } from "../../../../core/base/version.ts";
import type { Unregister } from "../../registrations.ts";
import type { Owner } from "../../registry.ts";
import { rejectWithoutHost, stubApi } from "../../unavailable.ts";
import { propertiesOf, type UserFunction, type UserObject } from "../../user_values.ts";
import { addHook } from "../hooks.ts";
import { createCommandEditor } from "./commands.ts";
import { addSkillTransform, listAgents, listCommands, listSkills } from "./lists.ts";
import { createSessionApi } from "./session.ts";
import { createStorage } from "./storage.ts";
import { createToolEditor, listTools } from "./tools.ts";
import { type Changes, Transforms } from "./transforms.ts";

const REGISTERING_METHODS = new Set(["transform", "hook", "register"]);

const toolTransforms = new Transforms();
const commandTransforms = new Transforms();
/** The plugins whose `setup` is running. Their transforms wait for its end. */
const settingUp = new Set<Owner>();

/** What a plugin gets back when it registers something: an object whose `dispose` takes that back. */
function registration(undo: () => unknown = () => {}): Promise<object> {
  return Promise.resolve({ dispose: async () => void await undo() });
}

/** Answers a call that slash does not implement. Registering and reloading have no effect, and the rest rejects. */
function callUnimplemented(path: readonly string[]): unknown {
  const method = path.at(-1)!;
  if (REGISTERING_METHODS.has(method)) return registration();
  if (method === "reload") return Promise.resolve();
  return rejectWithoutHost(`ctx.${path.join(".")}`, "OpenCode");
}

/** Makes a `hook` method, which registers the hooks that slash runs and ignores any other. */
function hookMethod(owner: Owner, supported: readonly string[]): object {
  return (name: string, hook: UserFunction, options?: UserObject) => {
    if (!supported.includes(name)) return registration();
    const providerID = name === "context" && options?.providerID;
    const isInScope = (event: unknown) => propertiesOf(propertiesOf(event).model).providerID === providerID;
    return registration(addHook(owner, name, providerID ? (event) => isInScope(event) && hook(event) : hook));
  };
}

/** The methods `transform` and `reload` of the tools or of the commands. */
function transformMethods(
  owner: Owner,
  transforms: Transforms,
  createEditor: (owner: Owner, changes: Changes) => object,
): object {
  async function afterChange(): Promise<void> {
    if (!settingUp.has(owner)) await transforms.runPending();
  }
  async function undoWith(undo: Unregister): Promise<void> {
    undo();
    await afterChange();
  }
  return {
    async transform(edit: UserFunction) {
      const remove = transforms.add(owner, edit, (changes) => createEditor(owner, changes));
      await afterChange();
      return registration(() => undoWith(remove));
    },
    reload: () => undoWith(() => transforms.undoAll()),
  };
}

function locationOf(owner: Owner): object {
  const { cwd, project } = owner.registry.environment;
  return { directory: cwd, project: { id: project, directory: project, canonical: project } };
}

/** The form in which OpenCode answers with a list. */
function located(owner: Owner, data: unknown): object {
  return { location: locationOf(owner), data };
}

function createToolApi(owner: Owner): object {
  return {
    ...transformMethods(owner, toolTransforms, createToolEditor),
    hook: hookMethod(owner, ["execute.before", "execute.after"]),
    async list() {
      await toolTransforms.runPending();
      return listTools(owner);
    },
  };
}

function createCommandApi(owner: Owner): object {
  return {
    ...transformMethods(owner, commandTransforms, createCommandEditor),
    async list() {
      await commandTransforms.runPending();
      return located(owner, await listCommands(owner));
    },
  };
}

function createAgentApi(owner: Owner): object {
  return {
    list: async () => located(owner, await listAgents(owner)),
    async get({ agentID }: UserObject) {
      const agent = (await listAgents(owner)).find(({ id }) => id === agentID);
      if (!agent) throw new Error(`there is no agent "${agentID}"`);
      return located(owner, agent);
    },
  };
}

function createSkillApi(owner: Owner): object {
  return {
    transform: (edit: UserFunction) => registration(addSkillTransform(owner, edit)),
    list: async () => located(owner, await listSkills(owner)),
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
function createV2Context(owner: Owner, pluginId: string): unknown {
  const { stateFolder } = owner.registry.environment;
  const withStubs = (name: string, implemented: object) => stubApi(callUnimplemented, implemented, [name]);
  const subscribe = (options?: { signal?: AbortSignal }) =>
    emptyEventStream([options?.signal, owner.registry.shutdown.signal]);
  return stubApi(callUnimplemented, {
    app: { name: "slash", version: VERSION, channel: "latest" },
    location: locationOf(owner),
    options: owner.file.options ?? {},
    storage: createStorage(pluginId, stateFolder),
    tool: withStubs("tool", createToolApi(owner)),
    command: withStubs("command", createCommandApi(owner)),
    agent: withStubs("agent", createAgentApi(owner)),
    skill: withStubs("skill", createSkillApi(owner)),
    session: withStubs("session", { ...createSessionApi(owner), hook: hookMethod(owner, ["prompt", "context"]) }),
    event: withStubs("event", { subscribe }),
  });
}

/** Runs a plugin's `setup` and then its transforms, and returns what `setup` did. */
export async function runSetup(owner: Owner, pluginId: string, setup: UserFunction): Promise<unknown> {
  settingUp.add(owner);
  try {
    return await setup(createV2Context(owner, pluginId));
  } catch (error) {
    owner.failed = true;
    throw error;
  } finally {
    settingUp.delete(owner);
    // Even a plugin that fails may have called `reload`, and the other plugins' transforms must then run again.
    await Promise.all([toolTransforms.runPending(), commandTransforms.runPending()]);
  }
}
