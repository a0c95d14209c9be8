// Tests slash against the real agents. Arguments such as test files or `--filter TEXT` are passed on to `deno test`.
import { ADAPTERS } from "../tests/hosts/acp_adapters.ts";
import { AGENTS, BUN, install, installFromNpm } from "../tests/hosts/install.ts";
import { runIsolated } from "../tests/hosts/isolation.ts";
import { ROOT, runOrFail } from "./build.ts";

if (Deno.build.os !== "linux" || Deno.build.arch !== "x86_64") {
  console.error("test:hosts needs Linux on x86-64: the agents are those builds, and run in a network namespace");
  Deno.exit(1);
}
Deno.chdir(ROOT);
// Nothing can be fetched once the network is gone.
await runOrFail(Deno.execPath(), ["install", "--quiet", "--frozen"]);
for (const id of AGENTS) await install(id);
for (const adapter of Object.values(ADAPTERS)) await installFromNpm(adapter.npm);
await installFromNpm(BUN);

const files = Deno.args.some((word) => word.endsWith(".ts")) ? [] : ["tests/hosts"];
Deno.exit(await runIsolated([Deno.execPath(), "test", "-A", "--no-check", ...files, ...Deno.args]));
