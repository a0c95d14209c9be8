import { Failure } from "../../core/base/failure.ts";
import { systemReason } from "../fs/files.ts";
import { onExit } from "./exit.ts";
import { parentCall } from "./parent_call.ts";
import { delay } from "./time.ts";
import { IS_WINDOWS } from "./which.ts";

/** A child process, with all that it starts. */
export interface Group {
  readonly child: Deno.ChildProcess;
  /** Ends them all: by SIGTERM, and whatever is left a moment later by SIGKILL. */
  readonly end: () => Promise<void>;
  /** Lets what is left of them outlive slash. */
  readonly release: () => void;
}

function signalGroup(pid: number, signal: Deno.Signal): boolean {
  try {
    Deno.kill(-pid, signal);
    return true;
  } catch {
    return false;
  }
}

async function endGroup(child: Deno.ChildProcess): Promise<void> {
  if (IS_WINDOWS) {
    return void await new Deno.Command("taskkill", { args: ["/t", "/f", "/pid", `${child.pid}`] }).output();
  }
  // An inner slash gets less time than the one around it, so that it can end its own groups first.
  const deadline = performance.now() + 600 - 30 * (parentCall()?.chain.length ?? 0);
  let isAlive = signalGroup(child.pid, "SIGTERM");
  while (isAlive && performance.now() < deadline) {
    isAlive = await delay(2).then(() => signalGroup(child.pid, "SIGCONT"));
  }
  if (isAlive) signalGroup(child.pid, "SIGKILL");
  try {
    child.kill("SIGKILL");
  } catch { /* It has ended already, as it should have. */ }
}

/** Starts a program in a process group of its own, which does not outlive slash. */
export function spawnGroup(program: string, options: Deno.CommandOptions): Group {
  let child: Deno.ChildProcess | undefined;
  let ended: Promise<void> | undefined;
  const end = () => ended ??= child ? endGroup(child).finally(release) : Promise.resolve();
  const release = onExit(end);
  try {
    child = new Deno.Command(program, { ...options, detached: !IS_WINDOWS }).spawn();
  } catch (error) {
    release();
    throw new Failure(`cannot start ${program}: ${systemReason(error)}`);
  }
  return { child, end, release };
}

export function describeEnd({ code, signal }: Deno.CommandStatus): string {
  return signal ? `was ended by ${signal}` : `ended with exit status ${code}`;
}
