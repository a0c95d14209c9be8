import { stripVTControlCharacters } from "node:util";
import { forStdout, print, printJson, printPart } from "../../../adapters/terminal/output.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { commandLine, destinationOf, jobsOf, labelOf, plainJob } from "../../../core/agents/jobs.ts";
import { withEarlier } from "../../../core/agents/transcript.ts";
import { Failure } from "../../../core/base/failure.ts";
import { TARGETS } from "../../../core/hosts/mod.ts";
import type { Message } from "../../../core/model/plugin_protocol.ts";
import type { Result } from "../../../core/model/result.ts";
import { type Context, requireNoWarnings } from "../context.ts";
import type { Conversations } from "../plugins/mod_hooks.ts";
import { goesOverAcp, runJob } from "./run_job.ts";
import { isForSubagent, launchOf } from "./start_agent.ts";
import { withoutUntrustedTools } from "./untrusted_tools.ts";

/** Conversations for a mod. A headless agent remembers nothing, so each message carries those before it. */
export function conversationsWith(to: string, context: Context): Conversations {
  const destination = destinationOf(to, TARGETS);
  const histories = new Map<string, readonly Message[]>();
  const history = (id: string) => histories.get(id) ?? [];
  return {
    history,
    fork(id) {
      const copy = crypto.randomUUID();
      histories.set(copy, history(id));
      return Promise.resolve(copy);
    },
    async send(id, text, onText, signal) {
      let answer = "";
      const job = plainJob(withEarlier(history(id), text), context);
      const status = await runJob(destination, job, (part) => (answer += part, onText(part)), { ...context, signal });
      if (status) throw new Failure(`${labelOf(destination)} failed with exit status ${status}`);
      histories.set(id, [...history(id), { role: "user", text }, { role: "assistant", text: answer.trim() }]);
    },
  };
}

/** A terminal is shown every control code as text, which for an agent's colours would be clutter. */
function uncoloured(text: string): string {
  return Deno.stdout.isTerminal() ? stripVTControlCharacters(text) : text;
}

/** Runs the agent once for each of a result's prompts, and gives the first exit status that is not 0. */
export async function handOver(result: Result, to: string, json: boolean, context: Context): Promise<number> {
  const destination = destinationOf(to, TARGETS);
  const granted = destination.id === undefined ? await withoutUntrustedTools(result, context) : result;
  const jobs = jobsOf(granted, destination, TARGETS, context, (message) => warn(context, message));
  requireNoWarnings(context);
  const runs: { commandLine?: string; answer?: string; status?: number }[] = [];
  for (const job of jobs) {
    if (context.dryRun) {
      // What is inherited stays out of the line, since it may hold keys.
      const isSubagent = await isForSubagent(destination, job, context);
      const launch = launchOf(destination, job, goesOverAcp(destination), {
        systemFile: "SYSTEM.md",
        version: "",
        isSubagent,
      });
      runs.push({ commandLine: commandLine(launch, destination) });
      continue;
    }
    let [answer, last] = ["", "\n"];
    const onText = (text: string) =>
      json ? answer += text : (printPart(forStdout(uncoloured(text))), last = text.at(-1) ?? last);
    const status = await runJob(destination, job, onText, context).finally(() => last === "\n" || printPart("\n"));
    runs.push({ answer, status });
  }
  if (json) printJson({ ...result, runs, warnings: [...context.warnings] });
  else print(forStdout(runs.flatMap((run) => run.commandLine ?? []).join("\n")));
  return runs.find(({ status }) => status)?.status ?? 0;
}
