import { destinationOf, labelOf } from "../../../core/agents/destination.ts";
import { plainJob } from "../../../core/agents/jobs.ts";
import { withEarlierMessages } from "../../../core/agents/transcript.ts";
import { Failure } from "../../../core/base/failure.ts";
import { TARGETS } from "../../../core/hosts/mod.ts";
import type { Message } from "../../../core/model/plugin_protocol.ts";
import type { Context } from "../context.ts";
import type { Conversations } from "../plugins/mod_services.ts";
import { runJob } from "./run_job.ts";

/**
 * Gives mods conversations with the agent that `--to` names. The agent is started afresh for each message and remembers
 * nothing, so each message carries those before it.
 */
export function conversationsWith(to: string, context: Context): Conversations {
  const destination = destinationOf(to, TARGETS);
  const histories = new Map<string, readonly Message[]>();
  const history = (id: string) => histories.get(id) ?? [];
  return {
    history,
    add: (id, messages) => void histories.set(id, [...history(id), ...messages]),
    fork(id) {
      const forkId = crypto.randomUUID();
      histories.set(forkId, history(id));
      return Promise.resolve(forkId);
    },
    async send(id, text, onText, signal) {
      let answer = "";
      function collect(part: string): void {
        answer += part;
        onText(part);
      }
      const job = plainJob(withEarlierMessages(history(id), text), context);
      const status = await runJob(destination, job, collect, { ...context, signal });
      if (status) throw new Failure(`${labelOf(destination)} failed with exit status ${status}`);
      histories.set(id, [...history(id), { role: "user", text }, { role: "assistant", text: answer.trim() }]);
    },
  };
}
