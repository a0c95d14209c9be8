import { join } from "node:path";
import { Failure } from "../../core/base/failure.ts";
import { LIMITS } from "../../core/base/limits.ts";
import type { ChildMethods, ParentMethods } from "../../core/model/code/plugin_methods.ts";
import { CHILD_FLAG } from "../../core/model/code/plugin_protocol.ts";
import { BUNDLE_FLAGS, DENO_FLAGS, V8_FLAGS } from "../process/launch/deno_flags.js";
import { launcherVariables } from "../process/launch/environment.ts";
import { onExit } from "../process/exit.ts";
import { type ProcessGroup, spawnGroup } from "../process/spawn_group.ts";
import { delay, succeedsWithin } from "../process/time.ts";
import { areMessagesDiverted, openErrorRelay } from "../terminal/output.ts";
import { withInputMoved } from "./child_input.ts";
import { framesOf, joinBytes, readFrames } from "./framing.ts";
import { type Handlers, type ParameterOf, Peer } from "./peer.ts";

/** The child has ended or is stuck, so whatever it had loaded is lost. */
export class ChildLost extends Failure {}

/** The handlers of what users' code may ask of slash. `ChildProcess` serves the other methods itself. */
export type Services = Omit<Handlers<ParentMethods>, "timer" | "guarding" | "ping">;

const PING_SECONDS = 1;
const WATCH_INTERVAL_MS = 250;
/** How long the other calls in a stuck child get to finish. */
const GRACE_SECONDS = 2;
const ENDED_FOR_ANOTHER_CALL =
  "its process was ended, because another call in it did not stop when it was cancelled or ran out of time";

/** The command line that starts this same program again, whether it is compiled, bundled or run from source. */
function ownCommand(): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  const settings = Deno.mainModule.endsWith(".ts")
    ? [`--config=${join(import.meta.dirname!, "..", "..", "deno.json")}`, "--frozen"]
    : BUNDLE_FLAGS;
  // Deno looks at the imports of some of users' files before the hooks that refuse a download.
  const flags = ["--cached-only", "--no-remote", ...settings];
  return [Deno.execPath(), "run", ...DENO_FLAGS, V8_FLAGS, ...flags, Deno.mainModule];
}

function spawnChild(cwd: string, secret: string): ProcessGroup {
  const [program, ...args] = withInputMoved(ownCommand());
  return spawnGroup(program!, {
    args: [...args, CHILD_FLAG, secret],
    cwd,
    env: { ...launcherVariables(), PWD: cwd },
    stdin: "piped",
    stdout: "piped",
    // A write straight to the terminal would land in the middle of what a chat has drawn there.
    stderr: areMessagesDiverted() ? "piped" : "inherit",
  });
}

async function relayStderr(stderr: ReadableStream<Uint8Array>): Promise<void> {
  const relay = openErrorRelay();
  for await (const bytes of stderr) relay.write(bytes);
  relay.end();
}

/** The process in which users' mods, plugins and tools run. Whatever that code prints goes to stderr. */
export class ChildProcess {
  /** slash's end of the connection to the process. */
  readonly peer: Peer<ParentMethods, ChildMethods>;
  /** The paths of the files that have registered a guard of tools. */
  readonly guards = new Set<string>();
  /** The path of the file whose timer is running, or was running when the process ended. */
  timerOwner: string | null = null;
  /** Whether the process has been asked to load a file. Until then it has nothing to clean up. */
  hasCode = false;
  readonly #group: ProcessGroup;
  readonly #unregisterCleanUp: () => void;
  #isKnownStuck = false;
  #isWatched = false;
  #lastWrite: Promise<void> = Promise.resolve();
  #stopping: Promise<void> | undefined;

  /** Starts the process. */
  constructor(cwd: string, services: Services) {
    const secret = crypto.randomUUID();
    this.#group = spawnChild(cwd, secret);
    this.peer = this.#connect(secret, services);
    // The group's own clean-up would end the process at once, so it is replaced with one that runs the disposers first.
    this.#unregisterCleanUp = onExit(() => this.stop());
    this.#group.release();
  }

  /** Waits until the calls so far have been written to the process, which can then serve them while slash is busy. */
  async flush(): Promise<void> {
    await succeedsWithin(this.#lastWrite, PING_SECONDS);
  }

  /** Makes a call that should take no time, and returns whether it was answered. */
  async callBriefly<Name extends keyof ChildMethods>(
    method: Name,
    parameter: ParameterOf<ChildMethods[Name]>,
  ): Promise<boolean> {
    const request = new AbortController();
    const isAnswered = await succeedsWithin(
      this.peer.call(method, parameter, { signal: request.signal }),
      PING_SECONDS,
    );
    // An unanswered call must not stay pending, or the child would look busy for ever.
    request.abort();
    return isAnswered;
  }

  /** Whether the process is alive and not caught in a loop. */
  responds(): Promise<boolean> {
    return this.callBriefly("ping", null);
  }

  /** Whether the process stopped answering while it ran a cancelled call. It must then be given no new calls. */
  async isStuck(): Promise<boolean> {
    if (this.#isKnownStuck) return true;
    if (!this.peer.hasCancelledCall()) return false;
    const responds = await this.responds();
    if (!responds && this.peer.isRunningCancelledCall()) this.#isKnownStuck = true;
    return this.#isKnownStuck;
  }

  /** Watches the process until the cancelled calls have ended, and stops it if it gets stuck in the meantime. */
  async stopIfStuck(): Promise<void> {
    if (this.#isWatched) return;
    this.#isWatched = true;
    // Code that ignores its cancellation may get into a loop at any later time.
    while (this.peer.hasCancelledCall() && !await this.isStuck()) await delay(WATCH_INTERVAL_MS);
    this.#isWatched = false;
    if (!this.#isKnownStuck) return;

    await succeedsWithin(this.peer.idle(), GRACE_SECONDS);
    // If the process answers again, it was only computing, and the other calls may finish.
    if (this.peer.isBusy() && await this.responds()) await this.peer.idle();
    if (this.peer.isBusy()) this.peer.close(new ChildLost(ENDED_FOR_ANOTHER_CALL));
    await this.stop();
  }

  /** Runs the disposers if the process still responds, and then ends it with everything that it started. */
  stop(): Promise<void> {
    this.#stopping ??= this.#disposeAndEnd();
    return this.#stopping;
  }

  async #disposeAndEnd(): Promise<void> {
    const canDispose = this.hasCode && await this.responds();
    if (canDispose) await succeedsWithin(this.peer.call("dispose", null), LIMITS.loadSeconds);
    await this.#group.end();
    this.#unregisterCleanUp();
  }

  #connect(secret: string, services: Services): Peer<ParentMethods, ChildMethods> {
    const { child, end } = this.#group;
    const handlers: Handlers<ParentMethods> = {
      ...services,
      ping() {},
      guarding: (path) => {
        this.guards.add(path);
      },
      timer: (path) => {
        this.timerOwner = path;
      },
    };
    const writer = child.stdin.getWriter();
    const peer = new Peer<ParentMethods, ChildMethods>(handlers, (json) => {
      // A write fails only if the process has ended, which is reported below.
      this.#lastWrite = writer.write(joinBytes([...framesOf(secret, json)])).catch(() => {});
    });

    const relay = openErrorRelay();
    readFrames(child.stdout, secret, peer.receive, relay.write).then(relay.end).catch(end);
    if (areMessagesDiverted()) relayStderr(child.stderr).catch(end);
    child.status.then(({ code, signal }) => {
      const cause = signal ?? `exit status ${code}`;
      peer.close(new ChildLost(`its process ended (${cause})`));
    });
    return peer;
  }
}
