import { ChildLost, ChildProcess } from "../../../adapters/plugins/child_process.ts";
import { withSpinner } from "../../../adapters/terminal/spinner.ts";
import { asFailure, Failure } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import type { CodeFile, Inventory, PluginEnvironment } from "../../../core/model/plugin_protocol.ts";
import { cacheFolder, stateFolder } from "../../../core/workspace/workspace.ts";
import type { Context } from "../context.ts";
import { servicesFor } from "./services.ts";

/** Users' code, loaded in a child process. */
export interface LoadedCode extends Inventory {
  readonly warnings: readonly string[];
  /** The sources of the files that failed to load. */
  readonly failed: readonly string[];
  readonly child: ChildProcess;
}

interface FileState {
  readonly file: CodeFile;
  /** The warnings from the last time that the file was loaded. */
  warnings: string[];
  hasFailed: boolean;
}

function pluginEnvironmentOf(context: Context): PluginEnvironment {
  const { workspace, agent, model, showPanel } = context;
  return {
    cwd: workspace.cwd,
    project: workspace.repository ?? workspace.cwd,
    home: workspace.home,
    stateFolder: stateFolder(workspace),
    cacheFolder: cacheFolder(workspace),
    agent: agent ?? null,
    model: model ?? null,
    hasConversation: context.conversations !== undefined,
    liveRouting: context.liveRouting?.() ?? null,
    hasPanels: showPanel !== undefined,
  };
}

function startChild(context: Context): ChildProcess {
  const child = new ChildProcess(context.workspace.cwd, servicesFor(context));
  // If the process fails to start, the next call to it reports that.
  child.call("start", pluginEnvironmentOf(context)).catch(() => {});
  return child;
}

function withinLoadLimit<T>(child: ChildProcess, work: Promise<T>, context: Context): Promise<T> {
  const seconds = context.timeout ?? LIMITS.loadSeconds;
  return child.withinOwnTime(work, seconds, new ChildLost(`it took more than the limit of ${seconds} s to load`));
}

function leaveOut(state: FileState, reason: string): void {
  state.hasFailed = true;
  state.warnings.push(`${reason}; the file is left out`);
}

/**
 * The code that is loaded for one workspace, all in one child process. If that process ends or gets stuck, the file
 * that is to blame is left out, and the other files are loaded again in a new process.
 */
export class CodeSession {
  /** Every file that has been asked for, by path, in the order of asking. */
  readonly #files = new Map<string, FileState>();
  #child: ChildProcess | null = null;
  #inventory: Inventory | null = null;
  /** Each load waits for this, so that only one runs at a time. */
  #lastLoad: Promise<unknown> = Promise.resolve();

  get imported(): Inventory["imported"] {
    return this.#inventory?.imported ?? {};
  }

  load(files: readonly CodeFile[], context: Context): Promise<LoadedCode> {
    const loading = this.#lastLoad.then(() => this.#load(files, context));
    this.#lastLoad = loading.catch(() => {});
    return loading;
  }

  async refreshPanels({ liveRouting }: Context): Promise<void> {
    await this.#lastLoad;
    if (liveRouting) this.#child?.setLiveRouting(liveRouting());
    await this.#child?.refreshPanels();
  }

  async stop(): Promise<void> {
    await this.#lastLoad;
    await this.#child?.stop();
  }

  async stopWhenIdle(): Promise<void> {
    await this.#lastLoad;
    await this.#child?.idle();
    await this.#child?.stop();
  }

  async #load(files: readonly CodeFile[], context: Context): Promise<LoadedCode> {
    const newFiles = files.filter(({ path }) => !this.#files.has(path));
    let pending = newFiles.map((file): FileState => ({ file, warnings: [], hasFailed: false }));
    await this.#checkChild();
    if (pending.length) this.#inventory = null;
    for (const state of pending) this.#files.set(state.file.path, state);

    while (!this.#inventory) {
      if (!this.#child) {
        this.#child = startChild(context);
        pending = [...this.#files.values()].filter(({ hasFailed }) => !hasFailed);
      }
      const next = pending.shift();
      if (next) await this.#loadFile(this.#child, next, context);
      else await this.#takeInventory(this.#child, context);
    }

    const states = files.map(({ path }) => this.#files.get(path)!);
    return {
      ...this.#inventory,
      child: this.#child!,
      failed: states.filter(({ hasFailed }) => hasFailed).map(({ file }) => file.source),
      warnings: states.flatMap(({ warnings }) => warnings),
    };
  }

  /** Drops a child that no longer works. Unless the child is busy, the inventory is dropped too, to be taken afresh. */
  async #checkChild(): Promise<void> {
    // A stuck child is stopped once the other calls in it have had their time. Later calls need not wait for that.
    if (await this.#child?.isStuck()) this.#child = null;

    const child = this.#child;
    // A busy child is not pinged. A long computation would look like a loop, and it has a time limit of its own.
    if (child?.isBusy()) return;
    if (child && !await child.responds()) await this.#abandon(child, "its process is stuck");
    this.#inventory = null;
  }

  async #loadFile(child: ChildProcess, state: FileState, context: Context): Promise<void> {
    state.warnings = [];
    try {
      const loading = child.call("load", state.file, { progress: ({ text }) => state.warnings.push(text) });
      await withSpinner(`loading ${state.file.source}`, withinLoadLimit(child, loading, context));
    } catch (error) {
      if (error instanceof ChildLost) await this.#abandon(child, error.message, state);
      else leaveOut(state, asFailure(error).message);
    }
  }

  async #takeInventory(child: ChildProcess, context: Context): Promise<void> {
    try {
      this.#inventory = await withinLoadLimit(child, child.call("describe", null), context);
    } catch (error) {
      // With no file to blame, a new process would only fail in the same way.
      if (error instanceof ChildLost && child.timerOwner) await this.#abandon(child, error.message);
      else throw new Failure(`the mods and plugins could not be listed: ${asFailure(error).message}`);
    }
  }

  /** Stops a child that is lost. The file whose timer was running is left out, or else the one that was `loading`. */
  async #abandon(child: ChildProcess, reason: string, loading?: FileState): Promise<void> {
    const timerOwner = this.#files.get(child.timerOwner ?? "");
    if (timerOwner && timerOwner !== loading) {
      leaveOut(timerOwner, `${timerOwner.file.source}: a timer of its own did not return`);
    } else if (loading) {
      leaveOut(loading, `${loading.file.source}: ${reason}`);
    }
    await child.stop();
    this.#child = null;
  }
}
