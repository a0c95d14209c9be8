// Runs a program that owns the terminal. The program stays in slash's process group, so the terminal's own signals, such
// as those for Ctrl-C, Ctrl-Z and a resize, reach it directly, and a shell's `fg` continues both processes.
import { openSync } from "node:fs";
import { Failure } from "../../core/base/failure.ts";
import { systemReason } from "../fs/files.ts";
import { exactCommand } from "./exact_command.ts";
import { isStopped } from "./descendants.ts";
import { divertSignals } from "./exit.ts";
import { signalChild } from "./spawn_group.ts";
import { findShell, IS_WINDOWS } from "./which.ts";

interface ForegroundOptions {
  readonly env: Record<string, string>;
  /** What to pipe to the program, which must then open the terminal itself. Without it, stdin is the terminal. */
  readonly input?: string;
}

/** These come to slash alone. The others that would end slash come from the keyboard, to the whole process group. */
const PASSED_ON: readonly Deno.Signal[] = ["SIGTERM", "SIGHUP"];

/** Whether there is a terminal for a program to draw on and to read keys from, even if stdin is a pipe. */
export function hasTerminal(): boolean {
  if (!Deno.stdout.isTerminal()) return false;
  if (Deno.stdin.isTerminal()) return true;
  try {
    Deno.openSync(IS_WINDOWS ? "CONIN$" : "/dev/tty").close();
    return true;
  } catch {
    return false;
  }
}

/**
 * A command line in which a shell opens the terminal as stdin, and then becomes the program. The offline build cannot
 * give a child an open file.
 */
function withTerminalAsStdin(argv: readonly string[]): readonly string[] {
  // On macOS a program cannot wait for keys on /dev/tty, but it can on the terminal that stdout is open on.
  const terminal = Deno.build.os === "darwin" ? "&1" : "/dev/tty";
  return [findShell(), "-c", `exec "$@" <${terminal}`, "slash", ...argv];
}

/**
 * The console, as a child's stdin. Git's bash is not asked to open the console, since bash would rewrite the program's
 * arguments, and hand them to a batch file unescaped. Deno takes a file descriptor here, though its types do not
 * say so.
 */
function openConsole(): Deno.CommandOptions["stdin"] {
  return openSync("CONIN$", "r+") as unknown as Deno.CommandOptions["stdin"];
}

/**
 * A shell takes the terminal back only when slash stops. So if the child stops only itself, slash stops the rest of the
 * process group. Returns a function that ends the watch.
 */
function stopWith(child: Deno.ChildProcess): () => void {
  if (IS_WINDOWS) return () => {};
  function onChildChange(): void {
    if (!isStopped(child.pid)) return;
    Deno.kill(0, "SIGTSTP");
    // Where no shell could continue the group, the system ignores that signal, and the child must not stay stopped.
    signalChild(child, "SIGCONT");
  }
  Deno.addSignalListener("SIGCHLD", onChildChange);
  onChildChange();
  return () => Deno.removeSignalListener("SIGCHLD", onChildChange);
}

function spawn(argv: readonly string[], { env, input }: ForegroundOptions): Deno.ChildProcess {
  const isPiped = input !== undefined;
  const needsTerminal = !isPiped && !Deno.stdin.isTerminal();
  const [program, ...args] = needsTerminal && !IS_WINDOWS ? withTerminalAsStdin(argv) : argv;
  try {
    const terminal = needsTerminal && IS_WINDOWS ? openConsole() : "inherit";
    return exactCommand(program!, { args, env, stdin: isPiped ? "piped" : terminal }).spawn();
  } catch (error) {
    throw new Failure(`cannot start ${argv[0]}: ${systemReason(error)}`);
  }
}

/** Lets a program have the terminal until it ends, and gives its exit status as a shell would report it. */
export async function runInForeground(argv: readonly string[], options: ForegroundOptions): Promise<number> {
  let child: Deno.ChildProcess | undefined;
  const restoreSignals = divertSignals((signal) => {
    if (child && PASSED_ON.includes(signal)) signalChild(child, signal);
  });
  try {
    child = spawn(argv, options);
    // A program that fails may never read its input. Its exit status reports that.
    if (options.input !== undefined) new Response(options.input).body!.pipeTo(child.stdin).catch(() => {});
    const { code } = await child.status.finally(stopWith(child));
    return code;
  } finally {
    restoreSignals();
  }
}
