import { answer } from "../../adapters/answer.ts";
import { which } from "../../adapters/process/which.ts";
import { type Destination, destinationOf } from "../../core/agents/destination.ts";
import { requireTrustToStart } from "../../core/agents/project_settings.ts";
import { Failure, usageError } from "../../core/base/failure.ts";
import type { Call } from "../../core/cli/parse/parse_call.ts";
import { HOSTS } from "../../core/hosts/mod.ts";
import { TARGETS } from "../../core/hosts/targets.ts";
import type { Context } from "../pipeline/context.ts";
import { runChat } from "./chat_loop.ts";

function firstInstalledAgent(): Destination {
  const missing: string[] = [];
  for (const target of TARGETS) {
    const program = target.acp?.program;
    if (!program) continue;
    if (which(program)) return target;
    missing.push(program);
  }
  throw new Failure(`no agent to talk to: install one of ${missing.join(", ")}, or name a command line with --to`);
}

/** `slash chat` holds a conversation with an agent, in which slash's commands can be called. */
export async function chat({ options }: Call, context: Context): Promise<number> {
  if (context.dryRun) throw usageError("a chat is with a real agent, so it has no --dry-run");
  if (options.interactive) throw usageError("a chat is slash's own interface; `slash -i NAME` opens the agent's");
  const { to, "to-arg": extraArguments } = options;
  const destination = to || extraArguments ? destinationOf(to, TARGETS, HOSTS, extraArguments) : firstInstalledAgent();
  // This question is asked before the chat takes over the terminal.
  await answer(requireTrustToStart(destination, context.workspace), context);
  const status = await runChat(destination, context);
  // A person at a terminal has seen each failure and carried on. A script learns of one only from the exit status.
  return Deno.stdin.isTerminal() ? 0 : status;
}
