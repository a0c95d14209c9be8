import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { CHILD_FLAG, type ChildMethods, type ParentMethods } from "../../core/code/protocol.ts";
import { Failure } from "../../core/failure.ts";
import { LIMITS } from "../../core/limits.ts";
import { onExit } from "../exit.ts";
import { spawnGroup } from "../process.ts";
import { showStatus, write } from "../terminal.ts";
import { within } from "../time.ts";
import { framesOf, readFrames } from "./framing.ts";
import { type Caller, createPeer, type Handlers } from "./peer.ts";

/** The child has ended, or is stuck, so that whatever it had loaded is lost. */
export class ChildLost extends Failure {}

export interface Child {
  readonly call: Caller<ChildMethods>;
  /** Whether it is there, and not caught in a loop. */
  readonly responds: () => Promise<boolean>;
  /** Ends it if it is still deaf when the calls that are under way, which may be computing, have ended. */
  readonly stopIfStuck: () => Promise<void>;
  readonly isBusy: () => boolean;
  readonly idle: () => Promise<void>;
  /** The path of the file whose timer is running, or was when the process ended. */
  readonly inTimer: () => string | null;
  /** Runs the disposers, if it still can, and ends it with all that it started. */
  readonly stop: () => Promise<void>;
}

const PING_SECONDS = 1;

/** The arguments that start this same program again, compiled or not. */
function ownCommand(): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  const config = Deno.mainModule.endsWith(".ts")
    ? `--config=${fileURLToPath(new URL("deno.json", Deno.mainModule))}`
    : "--no-config";
  return [Deno.execPath(), "run", "-A", "--quiet", "--unstable-worker-options", config, Deno.mainModule];
}

/** Starts the process that users' code runs in. What that code prints goes to stderr. */
export function startChild(cwd: string, services: Omit<Handlers<ParentMethods>, "timer">): Child {
  const secret = crypto.randomUUID();
  const [program, ...args] = ownCommand();
  const { child, end, release } = spawnGroup(program!, {
    args: [...args, CHILD_FLAG, secret],
    cwd,
    env: { PWD: cwd },
    stdin: "piped",
    stdout: "piped",
  });
  let inTimer: string | null = null;
  const handlers = { ...services, timer: (path: string | null) => (inTimer = path, null) };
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
  async function stopIfStuck(): Promise<void> {
    const [earlier, ping] = [peer.idle(), peer.call("ping", null).catch(() => {})];
    await earlier;
    if (!await succeeds(ping, PING_SECONDS)) await stop();
  }
  const forget = onExit(stop);
  release();
  return { call: peer.call, isBusy: peer.isBusy, idle: peer.idle, inTimer: () => inTimer, responds, stop, stopIfStuck };
}
