import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Makes one request of `codex app-server`, through which Codex's own interface lists skills and switches them off. */
export async function askCodex(here, method, params) {
  const child = spawn(here.at("../bin/codex"), ["app-server"], {
    cwd: here.root,
    env: here.env,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: 90_000,
  });
  const closed = once(child, "close");
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  try {
    send({ id: "start", method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
    for await (const line of createInterface({ input: child.stdout })) {
      const { id, result, error } = JSON.parse(line);
      assert.equal(error, undefined, line);
      if (id === "request") return result;
      if (id !== "start") continue;
      send({ method: "initialized" });
      send({ id: "request", method, params });
    }
    assert.fail(`Codex ended without answering ${method}`);
  } finally {
    child.stdin.end();
    child.stdout.resume();
    await closed;
  }
}
