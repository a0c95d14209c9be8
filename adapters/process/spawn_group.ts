import { Failure } from "../../core/base/failure.ts";
import { systemReason } from "../fs/files.ts";
import { exactCommand } from "./exact_command.ts";
import type { RunningProcess } from "./descendants.ts";
import { onExit } from "./exit.ts";
import { parentCall } from "./blocks/parent_call.ts";
import { delay } from "./time.ts";
import { IS_WINDOWS } from "./which.ts";

/** A child process, together with every process that it starts. */
export interface ProcessGroup {
  readonly child: Deno.ChildProcess;
  /** Sends them all SIGTERM, and sends SIGKILL to any that are left a moment later. */
  readonly end: () => Promise<void>;
  /** Lets the processes that are still running outlive slash. */
  readonly release: () => void;
}

/** How long a group has between SIGTERM and SIGKILL. */
const GRACE_MS = 600;
/** A nested slash allows this much less for each level, so that it has ended its groups before it is killed itself. */
const GRACE_STEP_MS = 30;
const POLL_MS = 2;
/** Processes may start others as fast as they are killed, and slash must still end. */
const MOST_SEARCHES = 10;

/** Finds some running processes and all that they started, in whatever process group. */
export type FindDescendants = (roots: readonly number[]) => RunningProcess[];

/** Signals a process, or for a negative id a process group. Returns false if there is none. */
function sendSignal(id: number, signal: Deno.Signal): boolean {
  try {
    Deno.kill(id, signal);
    return true;
  } catch {
    return false;
  }
}

/** Signals a child, unless the child has ended. */
export function signalChild(child: Deno.ChildProcess, signal: Deno.Signal): void {
  try {
    child.kill(signal);
  } catch {
    // There is nothing left to signal.
  }
}

/** Kills what a search finds, and searches again for any process that was started meanwhile. */
function killAll(search: () => RunningProcess[]): void {
  const killed = new Set<number>();
  for (let count = 0; count < MOST_SEARCHES; count++) {
    const found = search().filter(({ pid }) => !killed.has(pid));
    if (!found.length) return;
    for (const { pid } of found) {
      sendSignal(pid, "SIGKILL");
      killed.add(pid);
    }
  }
}

async function endGroup(child: Deno.ChildProcess, findDescendants?: FindDescendants): Promise<void> {
  if (IS_WINDOWS) {
    const taskkill = `${Deno.env.get("SystemRoot") ?? "C:\\Windows"}\\System32\\taskkill.exe`;
    await new Deno.Command(taskkill, { args: ["/t", "/f", "/pid", `${child.pid}`] }).output();
    return;
  }

  const nesting = parentCall()?.chain.length ?? 0;
  const deadline = performance.now() + GRACE_MS - GRACE_STEP_MS * nesting;
  // The search comes first, because a process that ends no longer leads to its children.
  const strays = findDescendants?.([child.pid]).filter(({ group }) => group !== child.pid) ?? [];
  let alive = [-child.pid, ...strays.map(({ pid }) => pid)].filter((id) => sendSignal(id, "SIGTERM"));
  while (alive.length && performance.now() < deadline) {
    await delay(POLL_MS);
    // SIGCONT does no harm, tells whether any process is left, and lets a stopped one act on the SIGTERM.
    alive = alive.filter((id) => sendSignal(id, "SIGCONT"));
  }
  if (findDescendants) killAll(() => findDescendants([child.pid, ...alive]));
  for (const id of alive) sendSignal(id, "SIGKILL");

  signalChild(child, "SIGKILL");
}

/**
 * Starts a program in a process group of its own. Unless the group is released, it is ended when slash ends. Given
 * `findDescendants`, so are the processes that have left the group.
 */
export function spawnGroup(
  program: string,
  options: Deno.CommandOptions,
  findDescendants?: FindDescendants,
): ProcessGroup {
  let child: Deno.ChildProcess | undefined;
  let ending: Promise<void> | undefined;

  function end(): Promise<void> {
    if (!child) return Promise.resolve();
    ending ??= endGroup(child, findDescendants).finally(release);
    return ending;
  }

  // The clean-up is registered first, so that no signal can end slash between the two steps and orphan the child.
  const release = onExit(end);
  try {
    child = exactCommand(program, { ...options, detached: !IS_WINDOWS }).spawn();
  } catch (error) {
    release();
    throw new Failure(`cannot start ${program}: ${systemReason(error)}`);
  }
  return { child, end, release };
}

/** Says how a process ended, as a phrase to follow its name: "ended with exit status 2". */
export function describeEnd({ code, signal }: Deno.CommandStatus): string {
  return signal ? `was ended by ${signal}` : `ended with exit status ${code}`;
}

/** Waits for a child to exit while its output is being read. It rejects as soon as the reading fails. */
export function waitForExit(child: Deno.ChildProcess, reading: Promise<void>): Promise<Deno.CommandStatus> {
  return Promise.race([child.status, reading.then(() => child.status)]);
}
