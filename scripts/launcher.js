#!/usr/bin/env node
// What `slash` is when npm installs it: Deno from its own package, running the bundle.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

const { platform, arch } = process;
const fromDeno = createRequire(createRequire(import.meta.url).resolve("deno/package.json"));
const deno = fromDeno.resolve(
  `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}/deno${platform === "win32" ? ".exe" : ""}`,
);
const bundle = fileURLToPath(new URL("../dist/bundle/main.js", import.meta.url));

const args = ["run", "-A", "--quiet", "--no-config", "--unstable-worker-options", bundle, ...process.argv.slice(2)];
const child = spawn(deno, args, { stdio: "inherit", env: { ...process.env, DENO_NO_UPDATE_CHECK: "1" } });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (status) => process.exit(status ?? 130));
