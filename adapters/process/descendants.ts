// Looks at the running processes, to find all that a child has started, even those that have left its process group.
import { listFolder } from "../fs/files.ts";
import { which } from "./which.ts";

export interface RunningProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly session?: number;
  /** Gives a text that holds its environment. */
  readonly environment: () => string;
}

/** The place of a process's start time in `/proc/PID/stat`, among the fields after its name. */
const START_FIELD = 19;

/** A file in `/proc`, or nothing if its process has ended or is another user's. */
function readProc(name: string, file: string): string {
  try {
    return Deno.readTextFileSync(`/proc/${name}/${file}`);
  } catch {
    return "";
  }
}

/** The fields after a process's name, which may itself hold spaces and brackets. */
function statusFields(name: string): string[] {
  const text = readProc(name, "stat");
  return text.slice(text.lastIndexOf(")") + 2).split(" ");
}

/** The processes that are no older than slash. Many Linux containers have no `ps`, so this reads `/proc`. */
function listFromProc(): RunningProcess[] {
  const ownStart = Number(statusFields("self")[START_FIELD]);
  return listFolder("/proc").filter(({ name }) => /^\d+$/.test(name)).flatMap(({ name }) => {
    const fields = statusFields(name);
    const isRecent = Number(fields[START_FIELD]) >= ownStart;
    if (!isRecent) return [];
    const [, parent = 0, group = 0, session] = fields.map(Number);
    return [{ pid: Number(name), parent, group, session, environment: () => readProc(name, "environ") }];
  });
}

function runPs(args: string[]): string {
  const { stdout } = new Deno.Command(which("ps", "/bin:/usr/bin") ?? "ps", { args }).outputSync();
  return new TextDecoder().decode(stdout);
}

/** All processes, as `ps` gives them. On macOS it does not tell their sessions. */
export function listFromPs(): RunningProcess[] {
  const args = ["axeww", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "command="];
  const rows = runPs(args).matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm);
  return Array.from(rows, ([, pid, parent, group, commandAndEnvironment = ""]) => (
    { pid: Number(pid), parent: Number(parent), group: Number(group), environment: () => commandAndEnvironment }
  ));
}

/** The running processes. There are none if the system will not list them, as in some sandboxes. */
function listProcesses(): RunningProcess[] {
  try {
    return Deno.build.os === "linux" ? listFromProc() : listFromPs();
  } catch {
    return [];
  }
}

/** Whether a process is suspended, as after Ctrl-Z. */
export function isStopped(pid: number): boolean {
  if (Deno.build.os === "linux") return statusFields(`${pid}`)[0] === "T";
  try {
    return runPs(["-o", "stat=", "-p", `${pid}`]).trim().startsWith("T");
  } catch {
    return false;
  }
}

/**
 * The processes with the ids in `roots`, and all that they started. A daemon has neither its parent nor its session
 * left, so it is known only by `mark`, a text in the environment that it inherited.
 */
export function findDescendants(
  roots: readonly number[],
  mark: string | null,
  running = listProcesses(),
): RunningProcess[] {
  const marked = running.filter(({ environment }) => mark !== null && environment().includes(mark));
  // A group or a session has the id of the process that made it, and holds only that process's descendants.
  const startedBy = new Map<number, Set<number>>();
  for (const { pid, parent, group, session = group } of running) {
    for (const id of [parent, group, session]) startedBy.set(id, (startedBy.get(id) ?? new Set<number>()).add(pid));
  }

  // The loop also visits the ids that it adds.
  const found = new Set([...roots, ...marked.map(({ pid }) => pid)]);
  for (const id of found) {
    for (const pid of startedBy.get(id) ?? []) found.add(pid);
  }
  return running.filter(({ pid }) => found.has(pid));
}
