import { answer } from "../../../adapters/answer.ts";
import { ChildLost, type ChildProcess } from "../../../adapters/plugins/child_process.ts";
import { within } from "../../../adapters/process/time.ts";
import { withSpinner } from "../../../adapters/terminal/spinner.ts";
import { asFailure, Failure } from "../../../core/base/failure.ts";
import { LIMITS } from "../../../core/base/limits.ts";
import type { CodeFile, Inventory } from "../../../core/model/code/plugin_protocol.ts";
import { mayGuard } from "../../../core/plugins/may_guard.ts";
import type { Context } from "../context.ts";
import { sendLiveRouting, startChild } from "./start_child.ts";

/** Users' code, loaded in a child process. */
export interface LoadedCode extends Inventory {
  readonly warnings: readonly string[];
  /** The sources of the files that failed to load. */
  readonly failed: readonly string[];
  /** Of all the files that have been asked for, those that failed to load and may have guarded tools. */
  readonly lostGuards: readonly CodeFile[];
  readonly child: ChildProcess;
}

interface FileState {
  readonly file: CodeFile;
  /** The warnings from the last time that the file was loaded. */
  warnings: string[];
  hasFailed: boolean;
  /** Whether it failed, and may have guarded tools. */
  isLostGuard?: boolean;
}

function withinLoadLimit<T>(work: Promise<T>, context: Context): Promise<T> {
  const seconds = context.timeout ?? LIMITS.loadSeconds;
  return within(work, seconds, () => new ChildLost(`it took more than the limit of ${seconds} s to load`));
}

async function leaveOut(state: FileState, reason: string, child: ChildProcess, context: Context): Promise<void> {
  state.isLostGuard = child.guards.has(state.file.path) ||
    await answer(mayGuard(state.file, context.workspace), context);
  state.hasFailed = true;
  state.warnings.push(`${reason}; the file is left out`);
}

/** A text that is the same for two inventories if they offer the same, apart from the files in `ignored`. */
function summaryOf({ commands, tools, skillFolders }: Inventory, ignored: readonly string[]): string {
  const counts = ({ source }: { source: string }) => !ignored.includes(source);
  return JSON.stringify([tools.filter(counts), [...commands, ...skillFolders].filter(({ file }) => counts(file))]);
}

/**
 * The code that is loaded for one workspace, all in one child process. If that process ends or gets stuck, the file
 * that is to blame is left out, and the other files are loaded again in a new process.
 */
export class CodeSession {
  /** What the code offered when a file was last loaded. Its calls may have registered more since. */
  offeredAtLoad: Inventory | null = null;
  /** Every file that has been asked for, by path, in the order of asking. */
  readonly #files = new Map<string, FileState>();
  #child: ChildProcess | null = null;
  #inventory: Inventory | null = null;
  /** Each load waits for this, so that only one runs at a time. */
  #lastLoad: Promise<unknown> = Promise.resolve();

  get imported(): Inventory["imported"] {
    return this.#inventory?.imported ?? {};
  }

  /**
   * Whether the files would now offer something else than they did when they were loaded. They are asked in a second
   * process, so that the code in the first keeps its state if nothing has changed.
   */
  async isOutdated(context: Context): Promise<boolean> {
    const before = this.offeredAtLoad;
    if (!before) return false;
    const states = [...this.#files.values()];
    const trial = new CodeSession();
    const now = await trial.load(states.map(({ file }) => file), context).finally(() => trial.stop());
    // A file may fail only because it is running already, as when it listens on a port.
    const working = states.filter(({ hasFailed }) => !hasFailed).map(({ file }) => file.source);
    const failedOnlyNow = working.filter((source) => now.failed.includes(source));
    return summaryOf(before, failedOnlyNow) !== summaryOf(now, failedOnlyNow);
  }

  /** Starts the process and has it get ready for the files, unless there is one already. */
  async prepare(files: readonly CodeFile[], context: Context): Promise<void> {
    if (this.#child || this.#files.size) return;
    this.#child = startChild(context);
    // If a file cannot be read, loading it reports that.
    this.#child.peer.call("prepare", files).catch(() => {});
    await this.#child.flush();
  }

  load(files: readonly CodeFile[], context: Context): Promise<LoadedCode> {
    const loading = this.#lastLoad.then(() => this.#load(files, context));
    this.#lastLoad = loading.catch(() => {});
    return loading;
  }

  /** Has the loaded mods render their panels again. Nothing is loaded for this. */
  async refreshPanels(context: Context): Promise<void> {
    await this.#lastLoad;
    if (!this.#child) return;
    sendLiveRouting(this.#child, context);
    await this.#child.callBriefly("refreshPanels", null);
  }

  /** The process, if it has loaded a mod and still works. Nothing is loaded for this. */
  async childWithMods(): Promise<ChildProcess | null> {
    await this.#lastLoad;
    const hasMods = [...this.#files.values()].some(({ file }) => file.api === "mod");
    return hasMods && await this.#child?.responds() ? this.#child : null;
  }

  async stop(): Promise<void> {
    await this.#lastLoad;
    await this.#child?.stop();
  }

  async stopWhenIdle(): Promise<void> {
    await this.#lastLoad;
    await this.#child?.peer.idle();
    await this.#child?.stop();
  }

  async #load(files: readonly CodeFile[], context: Context): Promise<LoadedCode> {
    const newFiles = files.filter(({ path }) => !this.#files.has(path));
    let pending = newFiles.map((file): FileState => ({ file, warnings: [], hasFailed: false }));
    await this.#checkChild(context);
    if (pending.length) this.#inventory = null;
    for (const state of pending) this.#files.set(state.file.path, state);

    let hasLoadedFile = false;
    while (!this.#inventory) {
      if (!this.#child) {
        this.#child = startChild(context);
        pending = [...this.#files.values()].filter(({ hasFailed }) => !hasFailed);
      }
      const next = pending.shift();
      if (next) hasLoadedFile = true;
      if (next) await this.#loadFile(this.#child, next, context);
      else await this.#takeInventory(this.#child, context);
    }
    if (hasLoadedFile) this.offeredAtLoad = this.#inventory;

    const states = files.map(({ path }) => this.#files.get(path)!);
    return {
      ...this.#inventory,
      child: this.#child!,
      failed: states.filter(({ hasFailed }) => hasFailed).map(({ file }) => file.source),
      lostGuards: [...this.#files.values()].filter(({ isLostGuard }) => isLostGuard).map(({ file }) => file),
      warnings: states.flatMap(({ warnings }) => warnings),
    };
  }

  /** Drops a child that no longer works. Unless the child is busy, the inventory is dropped too, to be taken afresh. */
  async #checkChild(context: Context): Promise<void> {
    // A stuck child is stopped once the other calls in it have had their time. Later calls need not wait for that.
    if (await this.#child?.isStuck()) this.#child = null;

    const child = this.#child;
    // A busy child is not pinged. A long computation would look like a loop, and it has a time limit of its own.
    if (child?.peer.isBusy()) return;
    if (child && !await child.responds()) await this.#abandon(child, "its process is stuck", context);
    this.#inventory = null;
  }

  async #loadFile(child: ChildProcess, state: FileState, context: Context): Promise<void> {
    state.warnings = [];
    child.hasCode = true;
    try {
      const loading = child.peer.call("load", state.file, { progress: ({ text }) => state.warnings.push(text) });
      await withSpinner(`loading ${state.file.source}`, withinLoadLimit(loading, context));
    } catch (error) {
      if (error instanceof ChildLost) await this.#abandon(child, error.message, context, state);
      else await leaveOut(state, asFailure(error).message, child, context);
    }
  }

  async #takeInventory(child: ChildProcess, context: Context): Promise<void> {
    try {
      this.#inventory = await withinLoadLimit(child.peer.call("describe", null), context);
    } catch (error) {
      // With no file to blame, a new process would only fail in the same way.
      if (error instanceof ChildLost && child.timerOwner) await this.#abandon(child, error.message, context);
      else throw new Failure(`the mods and plugins could not be listed: ${asFailure(error).message}`);
    }
  }

  /** Stops a child that is lost. The file whose timer was running is left out, or else the one that was `loading`. */
  async #abandon(child: ChildProcess, reason: string, context: Context, loading?: FileState): Promise<void> {
    const timerOwner = this.#files.get(child.timerOwner ?? "");
    if (timerOwner && timerOwner !== loading) {
      await leaveOut(timerOwner, `${timerOwner.file.source}: a timer of its own did not return`, child, context);
    } else if (loading) {
      await leaveOut(loading, `${loading.file.source}: ${reason}`, child, context);
    }
    await child.stop();
    this.#child = null;
  }
}
