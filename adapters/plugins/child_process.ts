import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { Failure } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";
import { CHILD_FLAG, type ChildMethods, type ParentMethods } from "../../core/model/plugin_protocol.ts";
import { onExit } from "../process/exit.ts";
import { spawnGroup } from "../process/spawn_group.ts";
import { delay, within } from "../process/time.ts";
import { showStatus, write } from "../terminal/output.ts";
import { withInputMoved } from "./child_input.ts";
import { framesOf, readFrames } from "./framing.ts";
import { type Caller, createPeer, type Handlers } from "./peer.ts";

/** The child has ended, or is stuck, so that whatever it had loaded is lost. */
export class ChildLost extends Failure {}

export interface Child {
  readonly call: Caller<ChildMethods>;
  /** Whether it is there, and not caught in a loop. */
  readonly responds: () => Promise<boolean>;
  /** Whether it stopped answering while it ran a call that was cancelled. It must then be given no new calls. */
  readonly isStuck: () => Promise<boolean>;
  /** Watches it until the calls that were cancelled have ended, and ends it if it gets stuck meanwhile. */
  readonly stopIfStuck: () => Promise<void>;
  readonly isBusy: () => boolean;
  readonly idle: () => Promise<void>;
  /** The path of the file whose timer is running, or was when the process ended. */
  readonly inTimer: () => string | null;
  /** Runs the disposers, if it still can, and ends it with all that it started. */
  readonly stop: () => Promise<void>;
}

const PING_SECONDS = 1;
const WATCH_MS = 250;
/** How long the other calls in a child that is stuck get to finish. */
const GRACE_SECONDS = 2;
const ENDED_FOR_ANOTHER_CALL =
  "its process was ended, because another call in it did not stop when it was cancelled or ran out of time";

/** The arguments that start this same program again, compiled or not. */
function ownCommand(): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  const config = Deno.mainModule.endsWith(".ts")
    ? `--config=${fileURLToPath(new URL("deno.json", Deno.mainModule))}`
    : "--no-config";
  return [Deno.execPath(), "run", "-A", "--quiet", "--unstable-worker-options", config, Deno.mainModule];
}

/** Starts the process that users' code runs in. What that code prints goes to stderr. */
export function startChild(cwd: string, services: Omit<Handlers<ParentMethods>, "timer" | "ping">): Child {
  const secret = crypto.randomUUID();
  const [program, ...args] = withInputMoved(ownCommand());
  const { child, end, release } = spawnGroup(program!, {
    args: [...args, CHILD_FLAG, secret],
    cwd,
    env: { PWD: cwd },
    stdin: "piped",
    stdout: "piped",
  });
  let inTimer: string | null = null;
  const handlers = { ...services, ping: () => null, timer: (path: string | null) => (inTimer = path, null) };
  const writer = child.stdin.getWriter();
  const peer = createPeer<ParentMethods, ChildMethods>(
    handlers,
    (json) => writer.write(Buffer.concat([...framesOf(secret, json)])).catch(() => {}),
  );
  const printed = (bytes: Uint8Array) => bytes.length && (showStatus(""), write(Deno.stderr, bytes));
  readFrames(child.stdout, secret, peer.receive, printed).catch(() => end());
  child.status.then(({ code, signal }) =>
    peer.close(new ChildLost(`its process ended (${signal ?? `exit status ${code}`})`))
  );

  const succeeds = (work: Promise<unknown>, seconds: number) =>
    within(work, seconds, Error).then(() => true, () => false);
  const responds = () => {
    // One that goes unanswered must not leave the child looking busy.
    const giveUp = new AbortController();
    return succeeds(peer.call("ping", null, { signal: giveUp.signal }), PING_SECONDS).finally(() => giveUp.abort());
  };
  let stopped: Promise<void> | undefined;
  const stop = () =>
    stopped ??= (async () => {
      if (await responds()) await succeeds(peer.call("dispose", null), LIMITS.loadSeconds);
      await end();
      forget();
    })();

  let isGivenUp = false;
  async function isStuck(): Promise<boolean> {
    if (isGivenUp || !peer.hasCancelledCall()) return isGivenUp;
    const isDeaf = !await responds();
    isGivenUp ||= isDeaf && peer.isRunningCancelledCall();
    return isGivenUp;
  }

  let isWatched = false;
  async function stopIfStuck(): Promise<void> {
    if (isWatched) return;
    isWatched = true;
    // Code that ignores its cancellation may get into a loop at any later time.
    while (peer.hasCancelledCall() && !await isStuck()) await delay(WATCH_MS);
    isWatched = false;
    if (!isGivenUp) return;
    await succeeds(peer.idle(), GRACE_SECONDS);
    // If it answers again, it was only computing, and the other calls may finish.
    if (peer.isBusy() && await responds()) await peer.idle();
    if (peer.isBusy()) peer.close(new ChildLost(ENDED_FOR_ANOTHER_CALL));
    await stop();
  }

  const forget = onExit(stop);
  release();
  return {
    call: peer.call,
    isBusy: peer.isBusy,
    idle: peer.idle,
    inTimer: () => inTimer,
    responds,
    isStuck,
    stop,
    stopIfStuck,
  };
}
