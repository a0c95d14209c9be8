import { isRecord } from "../../../../core/base/is_record.ts";
import { VERSION } from "../../../../core/base/version.ts";
import { addDisposer, type Hook, type Owner, ownHost } from "../registry.ts";
import { anyInterface, needsHost, type Written } from "../values.ts";
import { activateV1 } from "./v1.ts";
import { addCommand, sessionFor } from "./v2_session.ts";
import { storageFor } from "./v2_storage.ts";
import { listTools, toolEditor } from "./v2_tools.ts";

const loadedIds = new Map<string, Owner>();

function registration(undo: readonly (() => void)[] = []): Promise<object> {
  return Promise.resolve({ dispose: () => Promise.resolve(undo.forEach((takeBack) => takeBack())) });
}

/** Registering anything is inert. Any other call needs the real host. */
function unsupported(path: readonly string[]): unknown {
  if (/^(transform|hook|register)$/.test(path.at(-1)!)) return registration();
  return path.at(-1) === "reload" ? Promise.resolve() : needsHost(`ctx.${path.join(".")}`, "OpenCode");
}

function noEvents(...signals: (AbortSignal | undefined)[]): AsyncIterable<never> {
  const ended = new Promise<IteratorResult<never>>((resolve) => {
    const end = () => resolve({ done: true, value: undefined });
    for (const signal of signals) signal?.aborted ? end() : signal?.addEventListener("abort", end);
  });
  return { [Symbol.asyncIterator]: () => ({ next: () => ended }) };
}

function contextFor(owner: Owner, id: string): unknown {
  const { surroundings: { cwd, project, stateFolder }, ending } = owner.registry;
  const { hooks, commands } = ownHost(owner);
  const domain = (name: string, real: object) => anyInterface(unsupported, real, [name]);
  const hooking = (...run: string[]) => (name: string, hook: Hook) =>
    registration(run.includes(name) ? [hooks.add(owner, name, hook)] : []);
  const transforming = (editor: (undo: (() => void)[]) => object) => async (edit: (editor: object) => unknown) => {
    const undo: (() => void)[] = [];
    await edit(editor(undo));
    return registration(undo);
  };
  return anyInterface(unsupported, {
    app: { name: "slash", version: VERSION, channel: "latest" },
    location: { directory: cwd, project: { id: project, directory: project, canonical: project } },
    options: owner.file.options ?? {},
    storage: storageFor(id, stateFolder),
    tool: domain("tool", {
      transform: transforming((undo) => toolEditor(owner, undo)),
      hook: hooking("execute.before", "execute.after"),
      list: () => Promise.resolve(listTools(owner)),
    }),
    command: domain("command", {
      transform: transforming((undo) => ({ add: (written: Written) => void undo.push(addCommand(owner, written)) })),
      list: () =>
        Promise.resolve(
          Array.from(commands.current().values(), ({ value: { name, description } }) => ({ name, description })),
        ),
    }),
    session: domain("session", { ...sessionFor(owner), hook: hooking("prompt") }),
    event: domain("event", {
      subscribe: (options?: { signal?: AbortSignal }) => noEvents(options?.signal, ending.signal),
    }),
  });
}

function isDisabled(id: string, { file }: Owner): boolean {
  return (file.disabled ?? []).some((name) => name.endsWith("*") ? id.startsWith(name.slice(0, -1)) : id === name);
}

/** Tells the two versions apart by their exports. */
export async function activatePlugin(exports: Written, owner: Owner): Promise<void> {
  const plugin = isRecord(exports.default) ? exports.default : {};
  const id = String(plugin.id ?? owner.file.path);
  if (isDisabled(id, owner)) return;
  if (typeof plugin.setup === "function") {
    const first = loadedIds.get(id);
    if (first && !first.failed) return owner.warn(`it is left out, since ${first.file.source} has the id "${id}" too`);
    loadedIds.set(id, owner);
    return addDisposer(owner, await plugin.setup(contextFor(owner, id)));
  }
  if (plugin.server) return await activateV1([plugin.server], owner);
  if (plugin.effect) return owner.warn("it is left out, since a plugin with `effect` needs OpenCode's own runtime");
  await activateV1(Object.values(exports), owner);
}
