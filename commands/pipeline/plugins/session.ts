import { type Child, ChildLost, startChild } from "../../../adapters/plugins/child_process.ts";
import { within } from "../../../adapters/process/time.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { withSpinner } from "../../../adapters/terminal/spinner.ts";
import { asFailure, Failure } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import type { CodeFile, Inventory, Surroundings } from "../../../core/model/plugin_protocol.ts";
import { cacheFolder, stateFolder, type Workspace } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";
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

const sessions = new WeakMap<Workspace, Session>();

function surroundingsOf({ workspace, agent, model, showPanel }: Context): Surroundings {
  return {
    cwd: workspace.cwd,
    project: workspace.repository ?? workspace.cwd,
    home: workspace.home,
    stateFolder: stateFolder(workspace),
    cacheFolder: cacheFolder(workspace),
    agent: agent ?? null,
    model: model ?? null,
    hasPanels: showPanel !== undefined,
  };
}

function leaveOut(state: FileState, reason: string): void {
  state.failed = true;
  state.warnings.push(`${reason}; the file is left out`);
}

/** Ends a child that is lost, and leaves out the file that is to blame: the one whose timer ran, else `loading`. */
async function abandon(session: Session, reason: string, loading?: FileState): Promise<void> {
  const inTimer = session.files.get(session.child!.inTimer() ?? "");
  const culprit = inTimer ?? loading;
  if (culprit) {
    leaveOut(
      culprit,
      `${culprit.file.source}: ${inTimer && inTimer !== loading ? "a timer of its own did not return" : reason}`,
    );
  }
  await session.child!.stop();
  session.child = null;
}

/** Loads the next file, or with none left takes stock. */
async function advance(session: Session, child: Child, state: FileState | undefined, context: Context): Promise<void> {
  const seconds = context.timeout ?? LIMITS.loadSeconds;
  const late = () => new ChildLost(`it took more than the limit of ${seconds} s to load`);
  try {
    if (!state) return void (session.inventory = await within(child.call("describe", null), seconds, late));
    state.warnings.length = 0;
    const loading = child.call("load", state.file, { progress: ({ text }) => state.warnings.push(text) });
    await withSpinner(`loading ${state.file.source}`, within(loading, seconds, late));
  } catch (error) {
    if (error instanceof ChildLost && (state || child.inTimer())) return await abandon(session, error.message, state);
    if (!state) throw new Failure(`the mods and plugins could not be listed: ${asFailure(error).message}`);
    leaveOut(state, asFailure(error).message);
  }
}

async function loadInto(session: Session, files: readonly CodeFile[], context: Context): Promise<Loaded> {
  let pending = files.filter(({ path }) => !session.files.has(path)).map((file): FileState => ({ file, warnings: [] }));
  if (await session.child?.isStuck()) {
    // It ends once the other calls in it have had their time, and later calls need not wait for that.
    session.child = null;
    session.inventory = undefined;
  }
  // A call that computes for long would look like a loop, and has a time limit of its own.
  const isBusy = session.child?.isBusy();
  if (session.child && !isBusy && !await session.child.responds()) await abandon(session, "its process is stuck");
  if (pending.length || !isBusy) session.inventory = undefined;
  for (const state of pending) session.files.set(state.file.path, state);
  while (!session.inventory) {
    if (!session.child) {
      session.child = startChild(context.workspace.cwd, services(context));
      session.child.call("start", surroundingsOf(context)).catch(() => {});
      pending = [...session.files.values()].filter(({ failed }) => !failed);
    }
    await advance(session, session.child, pending.shift(), context);
  }
  const states = files.map(({ path }) => session.files.get(path)!);
  const failed = states.filter((state) => state.failed).map(({ file }) => file.source);
  return {
    ...session.inventory as Inventory,
    child: session.child!,
    failed,
    warnings: states.flatMap((state) => state.warnings),
  };
}

/** Loads those of `files` that this process has not loaded yet. A file that fails costs only itself. */
export async function loadCode(files: readonly CodeFile[], context: Context): Promise<Loaded> {
  const session: Session = sessions.get(context.workspace) ??
    { child: null, files: new Map(), queue: Promise.resolve() };
  sessions.set(context.workspace, session);
  const loading = session.queue.then(() => loadInto(session, files, context));
  session.queue = loading.catch(() => {});
  const loaded = await loading;
  for (const message of loaded.warnings) warn(context, message);
  return loaded;
}

/** Runs the disposers, so that the next use loads everything afresh. */
export async function unloadCode({ workspace }: Context): Promise<void> {
  const session = sessions.get(workspace);
  sessions.delete(workspace);
  await session?.queue;
  await session?.child?.stop();
}

/** The same, but calls that are under way may finish first. */
export function retireCode({ workspace }: Context): void {
  const session = sessions.get(workspace);
  sessions.delete(workspace);
  session?.queue.then(() => session.child?.idle()).then(() => session.child?.stop());
}

/** The fingerprints of the files that are loaded. */
export function importedSoFar({ workspace }: Context): Inventory["imported"] {
  return sessions.get(workspace)?.inventory?.imported ?? {};
}
