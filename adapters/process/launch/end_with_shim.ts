import { delay } from "../time.ts";

const SHIM_VARIABLE = "SLASH_SHIM_PID";
const POLL_MS = 50;

/**
 * pnpm 10 starts slash from a shell script that stays as its parent, and passes on no signal. A caller who ends that
 * script means to end slash, so slash then sends SIGTERM to itself. The launcher gives the script's process id.
 */
export async function endWithShim(): Promise<void> {
  const shimId = Deno.env.get(SHIM_VARIABLE);
  if (!shimId) return;
  Deno.env.delete(SHIM_VARIABLE);
  while (Deno.ppid === Number(shimId)) await delay(POLL_MS);
  Deno.kill(Deno.pid, "SIGTERM");
}
