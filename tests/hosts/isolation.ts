/** Whether this process has no network device but loopback, be it up or down. */
export function isIsolated(): boolean {
  if (Deno.build.os !== "linux") return false;
  const devices = Deno.readTextFileSync("/proc/self/net/dev").match(/^\s*[^\s:]+(?=:)/gm);
  return devices?.every((name) => name.trim() === "lo") ?? false;
}

/** Coding agents call home by default, so none may start where it could get there. */
export function requireIsolation(): void {
  if (!isIsolated()) throw new Error("a real agent runs only where loopback is all the network: deno task test:hosts");
}

/** Runs a program in a new network that has only loopback, and gives its exit status. All that it starts ends with it. */
export async function runIsolated(argv: readonly string[]): Promise<number> {
  const namespaces = ["--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"];
  // The shell stays as the first process, to reap the orphans.
  const line = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"; exit $?';
  return (await new Deno.Command("unshare", { args: [...namespaces, "sh", "-c", line, "sh", ...argv] }).spawn().status)
    .code;
}
