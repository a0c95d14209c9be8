// A stand-in for Codex. `app-server` keeps a queued message in a file, and `resume` prints that message.
import process from "node:process";
import { createInterface } from "node:readline";

if (Deno.args[0] === "resume") {
  console.log(`resume ${Deno.args[1]}: ${Deno.readTextFileSync(Deno.args[1])}`);
  Deno.exit(0);
}
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const isQueued = method === "thread/queue/add";
  if (isQueued) Deno.writeTextFileSync(params.threadId, params.input[0].text);
  const isRefused = isQueued && Deno.env.has("REFUSE");
  const reply = isRefused ? { error: { message: "no queue" } } : { result: { thread: { id: "T1" } } };
  console.log(JSON.stringify({ method: "a/notification" }));
  console.log(JSON.stringify({ id, ...reply }));
}
