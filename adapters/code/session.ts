import type { CodeFile, Inventory, Progress, Surroundings } from "../../core/code/protocol.ts";
import { asFailure, Failure } from "../../core/failure.ts";
import { LIMITS } from "../../core/limits.ts";
import { cacheFolder, stateFolder, type World } from "../../core/world.ts";
import { type Context, warn } from "../context.ts";
import { withSpinner } from "../spinner.ts";
import { note } from "../terminal.ts";
import { within } from "../time.ts";
import { type Child, ChildLost, startChild } from "./child_process.ts";
import type { Turn } from "./peer.ts";
import { services } from "./services.ts";

/** Users' code, loaded in a child process. */
export interface Loaded extends Inventory {
  readonly warnings: readonly string[];
  /** The sources of the files that failed to load. */
  readonly failed: readonly string[];
  readonly child: Child;
}

interface FileState {
  readonly file: CodeFile;
  /** What it said as it loaded. */
  readonly warnings: string[];
  failed?: boolean;
}

interface Session {
  child: Child | null;
  /** By path, in the order asked for. */
  readonly files: Map<string, FileState>;
  inventory?: Inventory;
  /** Loads take turns. */
  queue: Promise<unknown>;
}

const sessions = new WeakMap<World, Session>();

function surroundingsOf({ world, agent, model, showPanel }: Context): Surroundings {
  return {
    cwd: world.cwd,
    project: world.repository ?? world.cwd,
    home: world.home,
    stateFolder: stateFolder(world),
    cacheFolder: cacheFolder(world),
    agent: agent ?? null,
    model: model ?? null,
    hasPanels: showPanel !== undefined,
  };
}

/** Loads one file. False if that cost the child, so that the others must be loaded again without it. */
async function loadFile(child: Child, state: FileState, context: Context): Promise<boolean> {
  const { file, warnings } = state;
  const seconds = context.timeout ?? LIMITS.loadSeconds;
  const late = () => new ChildLost(`it took more than the limit of ${seconds} s to load`);
  warnings.length = 0;
  try {
    const loading = child.call("load", file, { progress: ({ text }) => warnings.push(text) });
    await withSpinner(`loading ${file.source}`, within(loading, seconds, late));
  } catch (error) {
    const isLost = error instanceof ChildLost;
    state.failed = true;
    warnings.push(`${isLost ? `${file.source}: ` : ""}${asFailure(error).message}; the file is left out`);
    return !isLost;
  }
  return true;
}

async function loadInto(session: Session, files: readonly CodeFile[], context: Context): Promise<Loaded> {
  if (session.child && !await session.child.responds()) {
    await session.child.stop();
    session.child = null;
  }
  let pending = files.filter(({ path }) => !session.files.has(path)).map((file): FileState => ({ file, warnings: [] }));
  for (const state of pending) session.files.set(state.file.path, state);
  while (!session.child || pending.length) {
    if (!session.child) {
      session.child = startChild(context.world.cwd, services(context));
      session.child.call("start", surroundingsOf(context)).catch(() => {});
      pending = [...session.files.values()].filter(({ failed }) => !failed);
    }
    session.inventory = undefined;
    const state = pending.shift();
    if (!state || await loadFile(session.child, state, context)) continue;
    await session.child.stop();
    session.child = null;
  }
  const states = files.map(({ path }) => session.files.get(path)!);
  const late = () => new Failure("a timer that a mod or plugin started does not return");
  session.inventory = await within(session.child.call("describe", null), context.timeout ?? LIMITS.loadSeconds, late);
  const failed = states.filter((state) => state.failed).map(({ file }) => file.source);
  return { ...session.inventory, child: session.child, failed, warnings: states.flatMap((state) => state.warnings) };
}

/** Loads those of `files` that this process has not loaded yet. A file that fails costs only itself. */
export async function loadCode(files: readonly CodeFile[], context: Context): Promise<Loaded> {
  const session: Session = sessions.get(context.world) ?? { child: null, files: new Map(), queue: Promise.resolve() };
  sessions.set(context.world, session);
  const loading = session.queue.then(() => loadInto(session, files, context));
  session.queue = loading.catch(() => {});
  const loaded = await loading;
  for (const message of loaded.warnings) warn(context, message);
  return loaded;
}

/** Runs the disposers, so that the next use loads everything afresh. */
export async function unloadCode({ world }: Context): Promise<void> {
  const session = sessions.get(world);
  sessions.delete(world);
  await session?.queue;
  await session?.child?.stop();
}

/** The same, but calls that are under way may finish first. */
export function retireCode({ world }: Context): void {
  const session = sessions.get(world);
  sessions.delete(world);
  session?.queue.then(() => session.child?.idle()).then(() => session.child?.stop());
}

/** The fingerprints of the files that are loaded. */
export function importedSoFar({ world }: Context): Inventory["imported"] {
  return sessions.get(world)?.inventory?.imported ?? {};
}

/** Makes a call into users' code under a time limit. `what` names it in messages. */
export async function callCode<T>(
  what: string,
  limit: number,
  context: Context,
  call: (turn: Turn) => Promise<T>,
): Promise<T> {
  const seconds = context.timeout ?? limit;
  const stop = new AbortController();
  const progress = ({ kind, text }: Progress) =>
    kind === "warning" ? warn(context, text) : (context.showProgress ?? note)(text);
  const late = () => new Failure(`${what} ran past the limit of ${seconds} s; --timeout changes that`);
  try {
    return await withSpinner(what, within(call({ signal: stop.signal, progress }), seconds, late, context.signal));
  } catch (error) {
    stop.abort();
    throw error instanceof ChildLost ? new Failure(`${what} failed: ${error.message}`) : error;
  }
}
