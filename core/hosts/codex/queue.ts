// Codex's interface takes a first message only on its command line, where other users could read it. But it also sends
// whatever waits in the queue of a session that it resumes, and `codex app-server` can fill that queue from stdin.
import { Failure } from "../../base/failure.ts";
import { ask, type Asking, moment, type RpcRequest } from "../../base/questions.ts";
import { firstLineOf, oneLine } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";

/** The most characters that Codex takes in one message. */
const LONGEST_MESSAGE = 1_048_576;
const LONGEST_TITLE = 60;

const initialize: RpcRequest = () => ({
  method: "initialize",
  params: { clientInfo: { name: "slash", version: VERSION }, capabilities: { experimentalApi: true } },
});

function callCodex(...requests: RpcRequest[]): Asking<readonly unknown[]> {
  return ask({ kind: "callProgram", argv: ["codex", "app-server"], requests: [initialize, ...requests] });
}

function startedThread([, started]: readonly unknown[]): string {
  return (started as { thread: { id: string } }).thread.id;
}

function isTooLong(prompt: string): boolean {
  // Codex counts a pair of surrogates as one character.
  return prompt.length > LONGEST_MESSAGE && prompt.replace(/[\udc00-\udfff]/g, "").length > LONGEST_MESSAGE;
}

/** Makes a session in which a prompt waits to be sent, and gives the session's id. */
export function* queueInNewSession(prompt: string): Asking<string> {
  if (isTooLong(prompt)) throw new Failure("the prompt is over Codex's limit of 1,048,576 characters");
  const name = oneLine(firstLineOf(prompt), LONGEST_TITLE) || "slash";
  const threadId = startedThread(
    yield* callCodex(
      () => ({ method: "thread/start", params: {} }),
      // Codex saves an empty session only once it has a name.
      (results) => ({ method: "thread/name/set", params: { threadId: startedThread(results), name } }),
    ),
  );
  // The process that has the session open would send the message at once, so another one queues it.
  const { id: clientUserMessageId } = yield* moment();
  const input = [{ type: "text", text: prompt }];
  yield* callCodex(() => ({ method: "thread/queue/add", params: { threadId, clientUserMessageId, input } }));
  return threadId;
}
